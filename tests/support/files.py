# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes files, and measures them with tools other than Duvet."""

import subprocess


def write(path, size=0):
    """Makes a file of `size` bytes, and the folders on the way."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"x" * size)
    return path


def du(*arguments, prefix=()):
    """Allocated bytes. What du cannot read it leaves out."""
    command = [*prefix, "du", "-scB1", *arguments]
    output = subprocess.run(command, check=False, capture_output=True).stdout
    return int(output.splitlines()[-1].split()[0])


def find_totals(root, prefix=()):
    """The apparent size and the counts, under the names that `scan --json` gives them."""
    command = [*prefix, "find", root, "-printf", r"%y %D:%i %s\n"]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    rows = [line.split() for line in output.splitlines()]
    lengths = {identity: int(size) for kind, identity, size in rows if kind in b"fl"}
    folders = sum(kind == b"d" for kind, _, _ in rows)
    return {"apparent": sum(lengths.values()), "files": len(rows) - folders, "folders": folders}
