# SPDX-License-Identifier: GPL-3.0-or-later
"""The history under several running copies, and on disks that cannot take it."""

import os
import subprocess
from pathlib import Path

from support.cli import PATIENCE


def remember(cache, times=1, prefix=()):
    program = Path(os.environ["G_TEST_BUILDDIR"]) / "history/remember"
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    command = [*prefix, program, str(times)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def outcome(process):
    return process.communicate(timeout=PATIENCE)[0], process.returncode


def test_copies_at_once(cli, scratch):
    copies = [remember(scratch, 15) for _ in range(3)]
    assert [outcome(copy) for copy in copies] == [("", 0)] * 3
    assert outcome(remember(scratch)) == ("", 0)
    files = sorted(scratch.glob("duvet/history/*/*"))
    assert [file.suffix for file in files] == [".duvet", ".sizes"] * 4
    assert len({cli.json("scan", file)["allocated"] for file in files[::2]}) == 1


def test_writes_nothing_when_space_is_short(mounts, scratch):
    cache = mounts.tmpfs(scratch / "cache", "size=100M")
    message, status = outcome(remember(scratch / "cache", prefix=mounts.prefix))
    assert status == 1
    assert "No space left" in message
    assert not list(cache.iterdir())


def test_read_only_disk(mounts, scratch):
    mounts.tmpfs(scratch / "cache", "ro,size=2G")
    message, status = outcome(remember(scratch / "cache", prefix=mounts.prefix))
    assert status == 1
    assert "Read-only" in message
