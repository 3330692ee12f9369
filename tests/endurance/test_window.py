# SPDX-License-Identifier: GPL-3.0-or-later
"""A seeded driver works the real window, while this process keeps changing the tree under it."""

import contextlib
import os
import random
import re
import threading
import time
from pathlib import Path
from statistics import median

from support.files import du, grow_tree, write
from ui.app import App, Settings
from ui.desktop import ANIMATED, Desktop

STEPS = 250
SECONDS = float(os.environ.get("DUVET_ENDURANCE_SECONDS", 0))
STEPS_TO_LEVEL_OFF = 3000

KEYS = "Left Right Up Down Return BackSpace Escape F6 ctrl+b ctrl+z alt+Left alt+Right".split()
ACTIONS = {
    "view": ["treemap", "treemap", "swarm"],
    "color": ["kind", "age", "growth"],
    "area": ["allocated", "apparent", "count"],
    "finish": ["matte", "glass", "flat"],
    "show-page": ["folders", "largest", "types", "changes", "cleanup"],
    "filter": ["", "", "1", "kind:image", "size>8k", "path:3/", "size>"],
    **dict.fromkeys("labels matches-only lighting rescan stop undo up".split(), [None]),
    **dict.fromkeys("find-duplicates trash-basket clear-basket sort-reversed".split(), [None]),
}


def keep_changing(root, is_over):
    """Within a fixed set of names, so that the tree does not grow without end."""
    chance = random.Random(2)
    while not is_over.wait(0.02):
        folder = root / str(chance.randrange(8)) / str(chance.randrange(8))
        path = folder / f"{chance.randrange(10)}.png"
        # Each change races with the window's trashing, and with the changes before it.
        with contextlib.suppress(OSError):
            if chance.random() < 0.3:
                path.unlink()
                folder.rmdir()
            else:
                write(path, chance.randrange(50_000))


class Driver:
    def __init__(self, app):
        self.app = app
        self.chance = random.Random(1)
        self.window = app.window_id
        self.size = (1000, 700)
        self.resize()

    def xdotool(self, *arguments):
        self.app.desktop.run("xdotool", *arguments)

    def point(self, left=0.55, right=0.95):
        """On the map, by default; never on a button that would start another program."""
        width, height = self.size
        x, y = self.chance.uniform(left, right) * width, self.chance.uniform(0.3, 0.6) * height
        self.xdotool("mousemove", "--window", self.window, int(x), int(y))

    def resize(self):
        self.size = (self.chance.randrange(620, 1300), self.chance.randrange(480, 900))
        self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, *self.size)

    def zoom(self):
        self.point()
        self.xdotool("click", "--delay", 0, self.chance.choice([1, 1, 4, 5, 8]))

    def drag(self):
        """Over the side pane: the sun's dial, a slider or a list."""
        self.point(0.05, 0.2)
        self.xdotool("mousedown", 1)
        for _ in range(4):
            self.point(0.05, 0.2)
        self.xdotool("mouseup", 1)

    def trash(self):
        self.point()
        self.xdotool("keydown", "ctrl", "click", "--delay", 0, 1, "keyup", "ctrl", "key", "Delete")
        if self.chance.random() < 0.9:
            self.app.key("ctrl+z")

    def press(self):
        self.app.key(self.chance.choice(KEYS))

    def search(self):
        self.app.key("ctrl+f")
        self.app.type(self.chance.choice(["a1", "*.png", "age<1d", "ü"]))
        self.app.key("Escape")

    def choose(self):
        name = self.chance.choice(list(ACTIONS))
        self.app.activate(f"win.{name}", self.chance.choice(ACTIONS[name]))

    def step(self):
        moves = [self.resize, self.zoom, self.drag, self.trash, self.press, self.search]
        self.chance.choices([*moves, self.choose], [1, 5, 2, 2, 4, 1, 8])[0]()
        if self.app.window_id != self.window:
            self.app.key("Escape")  # a question, about something that has changed
        # It answers only when it has caught up, and not at all if it has died.
        self.app.activate("win.switch-pane")


def resident_megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def test_the_window_endures(scratch, cli, capsys):
    home, saved = scratch / "home", scratch / "shown.duvet"
    home.mkdir()
    grow_tree(home, 1, 4000)
    Settings(scratch).update({"history": True})
    environment = {
        **ANIMATED,
        "XDG_CACHE_HOME": f"{scratch}/.cache",
        "XDG_CONFIG_HOME": f"{scratch}/.config",
        # What ASan holds back would hide whether memory levels off.
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=32",
    }
    is_over = threading.Event()
    changer = threading.Thread(target=keep_changing, args=(home, is_over))
    with Desktop() as desktop, App(desktop, home, home, environment=environment) as app:
        app.wait_for_scan()
        driver, memory, end = Driver(app), [], time.monotonic() + SECONDS
        changer.start()
        try:
            while len(memory) < STEPS or time.monotonic() < end:
                driver.step()
                memory.append(app.wait(lambda: resident_megabytes(app.process.pid)))
        finally:
            is_over.set()
            changer.join()

        def agrees_with_du():
            saved.unlink(missing_ok=True)
            app.activate("win.rescan")
            # Saving is offered again once the rescan is done.
            app.wait(lambda: saved.exists() or app.activate("win.save-as", bytes(saved)))
            return cli.json("scan", saved)["allocated"] == du(home)

        app.wait(agrees_with_du, "the total of du")

    fifth = len(memory) // 5
    levels = [median(memory[i * fifth:][:fifth]) for i in range(5)]
    with capsys.disabled():
        print(f"# {len(memory)} steps; MB by fifths: {[round(level) for level in levels]}")
    assert (home / ".local/share/Trash").exists(), "nothing was ever trashed"
    assert len(memory) < STEPS_TO_LEVEL_OFF or levels[4] < 1.1 * levels[2]
