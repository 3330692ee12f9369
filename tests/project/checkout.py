# SPDX-License-Identifier: GPL-3.0-or-later
"""Where the project's own files are, and a way to run a tool on them."""

import subprocess
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def output_of(*command, **options):
    """The standard output of a command that must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
