# SPDX-License-Identifier: GPL-3.0-or-later
"""The seeded trees and the disk image, made once in the cache folder."""

import os
import sys
from pathlib import Path
from typing import Callable

from harness import Bench, Command, Unavailable, run

# Part of each name in the cache. Raise it when the seeded content changes.
EDITION = 1


def cached(bench: Bench, name: str, make: Callable[[Path], object]) -> Path:
    """What `make` puts at the path that it is given. An interrupted one is begun again."""
    path = bench.cache / f"{name}-v{EDITION}"
    if not path.exists():
        print(f"Making {path}", file=sys.stderr)
        unfinished = path.with_suffix(".part")
        run(["rm", "-rf", unfinished])
        make(unfinished)
        run(["sync", "--file-system", unfinished])
        unfinished.rename(path)
    return path


def tree(bench: Bench, entries: int, shape: str = "nested") -> Path:
    def make(path: Path) -> None:
        path.mkdir()
        run([bench.program("make-tree"), shape, entries, path])

    return cached(bench, f"{shape}-{entries}", make)


def mount_point(bench: Bench) -> Path:
    return cached(bench, "mount", Path.mkdir)


def on_image(bench: Bench, image: Path, mode: str, command: Command) -> float:
    """The seconds that a command takes, with the image newly mounted at mount_point()."""
    script = Path(__file__).with_name("on-image")
    return float(run(["unshare", "-m", script, image, mode, mount_point(bench), *command]))


def image(bench: Bench) -> Path:
    """An ext4 filesystem with the seeded tree."""
    if os.geteuid() != 0 or not Path("/dev/loop-control").exists():
        raise Unavailable("needs root and loop devices")

    def make(path: Path) -> None:
        inodes, kibibytes = bench.entries * 5 // 4 + 100, bench.entries * 4 + 65536
        eagerly = "lazy_itable_init=0,lazy_journal_init=0"
        run(["mkfs.ext4", "-q", "-b", 4096, "-N", inodes, "-E", eagerly, path, f"{kibibytes}k"])
        fill: Command = [bench.program("make-tree"), "nested", bench.entries, mount_point(bench)]
        on_image(bench, path, "rw", fill)

    return cached(bench, f"image-{bench.entries}", make)
