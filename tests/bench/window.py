# SPDX-License-Identifier: GPL-3.0-or-later
"""The real window, under an X server of its own, beside the other desktop analyzers."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Iterator
from unittest import mock

import fixtures
from harness import Bench, Row, Unavailable, bounded, compared, missing

PEERS = {"qdirstat": 0.25, "baobab": None}
QUIET_SECONDS = 1.5


@contextlib.contextmanager
def desktop(bench: Bench) -> Iterator[None]:
    """Sets the environment to a new display and an empty home, so that no scan is remembered."""
    if not (shutil.which("Xvfb") and bench.program("time-window").exists()):
        raise Unavailable("needs Xvfb, and a build with the window")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        settings = {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
            "GSETTINGS_SCHEMA_DIR": str(bench.build / "data/schema"),
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "XDG_CACHE_HOME": "/dev/null",
        }
        try:
            with tempfile.TemporaryDirectory() as home:
                with mock.patch.dict(os.environ, settings, HOME=home):
                    yield
        finally:
            server.terminate()


def seconds_until_quiet(program: str, folder: Path) -> float:
    """A peer does not say when it is done, so this is when it stops using the processor."""
    quietly = subprocess.DEVNULL
    with subprocess.Popen([program, folder], stdout=quietly, stderr=quietly) as peer:
        start = busy = time.perf_counter()
        used = 0
        while time.perf_counter() - busy < QUIET_SECONDS:
            time.sleep(0.05)
            fields = Path(f"/proc/{peer.pid}/stat").read_text().rpartition(")")[2].split()
            ticks = int(fields[11]) + int(fields[12])
            if ticks - used > 1:
                busy = time.perf_counter()
            used = ticks
        peer.kill()
    return busy - start


def window(bench: Bench) -> Iterator[Row]:
    tree, empty = fixtures.tree(bench, bench.entries), fixtures.tree(bench, 1)
    peers: dict[str, list[float]] = {name: [] for name in PEERS if shutil.which(name)}
    runs = []
    with desktop(bench):
        bench.samples("time-window", tree)  # warms the caches
        for _ in range(bench.rounds):
            runs.append(bench.samples("time-window", tree))
            for name, times in peers.items():
                times.append(seconds_until_quiet(name, tree))
        idle_bytes = bench.samples("time-window", empty)["peak bytes"]
    ours = {key: median(one[key] for one in runs) for key in runs[0]}

    what = f"launch to finished map, {bench.entries:,} entries"
    for name, target in PEERS.items():
        if name in peers:
            yield compared(what, ours["finished map"], name, median(peers[name]), target)
        else:
            yield missing(what, name)
    yield bounded("first map after the window", ours["first map"], 0.3)
    yield bounded("hover, one move, without painting", ours["hover"], 0.001)
    for activity in ("reading", "searching"):
        yield bounded(f"longest stall while {activity}", ours[f"stall while {activity}"], 0.05)
    yield Row("processor use when idle", f"{ours['idle cores']:.2%}")
    above = (ours["peak bytes"] - idle_bytes) / 1e6
    yield Row("window's peak memory above an empty scan, frames included", f"{above:.0f} MB")
