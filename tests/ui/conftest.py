# SPDX-License-Identifier: GPL-3.0-or-later
"""The fixtures for tests of the real window."""

import contextlib
import signal
from pathlib import Path

import pytest

from support.files import write
from support.mounts import wait_until
from ui.app import App
from ui.desktop import Desktop


@pytest.fixture(scope="session")
def desktop():
    with Desktop() as private:
        yield private


@pytest.fixture
def home(scratch):
    (scratch / "home").mkdir()
    return scratch / "home"


@pytest.fixture
def launch(desktop, home):
    """Starts the program, with App's options. It must quit cleanly when the test is over."""
    with contextlib.ExitStack() as apps:
        yield lambda *arguments, **options: apps.enter_context(
            App(desktop, home, *arguments, **options)
        )


@pytest.fixture
def tree(scratch):
    """8 MB in six files, each large enough to point at."""
    for path, kilobytes in {
        "videos/film.mp4": 3000,
        "videos/clips/clip.mkv": 1000,
        "photos/beach.jpg": 1500,
        "photos/hill.png": 700,
        "backup.zip": 1300,
        "report.pdf": 500,
    }.items():
        write(scratch / "tree" / path, kilobytes * 1000)
    return scratch / "tree"


class SlowMount:
    """A FUSE mount that answers only when it is let."""

    def __init__(self, mounts, path, source):
        self.path = path
        self.source = source
        self.server = mounts.bindfs(path, source)

    def stall(self):
        self.server.send_signal(signal.SIGSTOP)
        wait_until(lambda: ") T " in Path(f"/proc/{self.server.pid}/stat").read_text())

    def resume(self):
        self.server.send_signal(signal.SIGCONT)


@pytest.fixture
def slow(mounts, scratch, tree):
    """One more file of 1 MB, in tree/remote/slow, for programs run with `mounts.prefix`."""
    write(scratch / "served/notes.txt", 1_000_000)
    return SlowMount(mounts, tree / "remote/slow", scratch / "served")
