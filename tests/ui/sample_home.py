# SPDX-License-Identifier: GPL-3.0-or-later
"""A made-up home folder of about 90 GB. Its files are reserved, not written."""

import os
import random
import time
from pathlib import Path

DAY = 86400

# A path, megabytes, and days since the last change.
SINGLE_FILES = [
    ("Videos/Coast trip/edit-final.mp4", 3900, 410),
    ("Videos/Garden timelapse.mov", 2700, 150),
    ("Videos/Concert.mkv", 4300, 1500),
    ("Downloads/debian-11-amd64-dvd.iso", 3900, 1100),
    ("Downloads/rescue-disk.img", 1300, 620),
    ("Downloads/photos-export.zip", 2300, 280),
    ("Downloads/printer-driver.deb", 140, 800),
    ("Downloads/editor.AppImage", 410, 95),
    ("Downloads/street-map.tar.gz", 860, 33),
    ("Machines/testing.qcow2", 7600, 45),
    ("Machines/old-laptop.vdi", 5200, 1900),
    ("Backups/website-2.tar.zst", 1700, 390),
    ("Backups/website-1.tar.zst", 1400, 760),
    ("Backups/phone.zip", 2100, 980),
    ("Documents/Mail/archive.mbox", 1300, 60),
    ("Projects/weather/data/stations.parquet", 1900, 70),
    ("Projects/weather/data/readings.sqlite", 2600, 36),
    ("Projects/weather/import.log", 120, 36),
    ("Projects/shop/package.json", 0.002, 40),
    ("Projects/synth/Cargo.toml", 0.001, 40),
    (".local/share/games/orbit/levels.pak", 2400, 530),
    (".local/share/games/orbit/libengine.so", 900, 530),
    (".local/share/games/orbit/orbit.exe", 620, 530),
]

# A pattern for numbered paths, their number, typical megabytes, and the range of their ages.
SERIES = [
    ("Videos/Coast trip/clip-{n:02}.mp4", 16, 330, 420, 440),
    ("Videos/Lectures/week-{n:02}.webm", 12, 290, 900, 1000),
    ("Pictures/Mountains/DSC_{n:04}.nef", 150, 27, 700, 720),
    ("Pictures/Coast trip/IMG_{n:04}.jpg", 380, 6, 420, 440),
    ("Pictures/Phone/{group}/IMG_{n:04}.heic", 1100, 3, 35, 2200),
    ("Pictures/Scans/negative-{n:03}.tif", 26, 60, 1700, 2600),
    ("Music/Album {group}/track-{n:03}.flac", 190, 31, 300, 3000),
    ("Music/Podcasts/episode-{n:03}.mp3", 34, 55, 35, 500),
    ("Documents/Books/volume-{n:02}.pdf", 40, 32, 100, 2500),
    ("Documents/Work/{group}/report-{n:03}.odt", 260, 3, 35, 1500),
    ("Downloads/paper-{n:02}.pdf", 45, 7, 35, 700),
    ("Projects/shop/node_modules/package-{group}/module-{n}.js", 5200, 0.2, 40, 200),
    ("Projects/shop/src/page-{n}.ts", 240, 0.02, 35, 300),
    ("Projects/shop/.git/objects/{group}/{n:08x}", 500, 0.9, 35, 600),
    ("Projects/synth/target/debug/deps/libcrate{n}.rlib", 110, 14, 40, 90),
    ("Projects/synth/target/debug/incremental/{group}/unit-{n}.o", 320, 3, 40, 60),
    ("Projects/synth/src/voice_{n}.rs", 90, 0.02, 35, 200),
    ("Projects/weather/notebooks/study-{n:02}.ipynb", 24, 30, 35, 400),
    (".cache/pip/http/{group}/{n:08x}", 90, 21, 50, 600),
    (".cache/mozilla/firefox/entries/{n:08X}", 1500, 0.5, 35, 60),
    (".cache/thumbnails/large/{n:08x}.png", 1800, 0.12, 35, 900),
    (".config/program-{group}/settings-{n}.json", 300, 0.3, 35, 900),
]

# What happens up to each of these days before today. No size means that the file is removed.
LATER: dict[int, list[tuple[str, float | None]]] = {
    21: [("Machines/testing.qcow2", 8100), ("Projects/weather/import.log", 700)],
    14: [("Videos/Bike ride.mp4", 2900), ("Downloads/street-map.tar.gz", None)],
    7: [("Projects/weather/import.log", 1500), ("Downloads/fonts.zip", 240)],
    0: [
        ("Projects/weather/import.log", 4100),
        ("Machines/testing.qcow2", 9400),
        ("Videos/Screen recording.webm", 1600),
        ("Documents/Mail/archive.mbox", 1380),
        ("Projects/weather/data/readings.sqlite", 1100),
        ("Backups/website-1.tar.zst", None),
        ("Backups/website-3.tar.zst", 1800),
    ],
}


def reserve(path: Path, megabytes: float, days: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, max(int(megabytes * 1e6), 1))
    changed = time.time() - days * DAY
    os.utime(path, (changed, changed))


def fill(home: Path) -> None:
    """The home as it was before the first of the days in LATER."""
    chance = random.Random(1)
    for path, megabytes, days in SINGLE_FILES:
        reserve(home / path, megabytes, days)
    for pattern, count, typical, newest, oldest in SERIES:
        for n in range(1, count + 1):
            group = 1 + int(chance.random() ** 1.5 * count**0.5)
            size = typical * chance.lognormvariate(0, 0.45)
            reserve(home / pattern.format(n=n, group=group), size, chance.uniform(newest, oldest))


def advance(home: Path, days: int) -> None:
    for path, megabytes in LATER[days]:
        if megabytes is None:
            (home / path).unlink()
        else:
            reserve(home / path, megabytes, days + 0.2)


def date_folders(home: Path) -> None:
    """Gives each folder the time of the newest thing in it."""
    for folder, _, _ in os.walk(home, topdown=False):
        newest = max((entry.stat().st_mtime for entry in os.scandir(folder)), default=time.time())
        os.utime(folder, (newest, newest))
