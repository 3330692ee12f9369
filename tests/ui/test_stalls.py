# SPDX-License-Identifier: GPL-3.0-or-later
"""A mount that never answers holds a scan at a known point, and must hold up nothing else."""

import re

import pytest

SIX_FILES_SO_FAR = re.compile("^Scanning… 6 files")


@pytest.fixture
def launch_stalled(launch, mounts, slow):
    slow.stall()
    settings = {"cross-mounts": True}
    return lambda *source: launch(*source, prefix=mounts.prefix, settings=settings)


def test_the_map_works_in_mid_scan_and_keeps_its_zoom_at_the_end(launch_stalled, slow, tree):
    app = launch_stalled(tree)
    app.find(SIX_FILES_SO_FAR, "label")
    point = app.tile(tree, "videos/film.mp4")
    app.hover(point, tree / "videos/film.mp4")
    app.click(point)
    app.wait_for_folder("videos")
    slow.resume()
    assert app.wait_for_scan().endswith(" in 7 files")
    app.wait_for_folder("videos")
    assert not app.names("Stop", "button")
    assert not app.names("Working", "image")


def test_stop_keeps_a_partial_result_and_rescan_completes_it(launch_stalled, slow, tree):
    app = launch_stalled(tree)
    app.find(SIX_FILES_SO_FAR, "label")
    app.click(app.find("Stop", "button"))
    app.find("Stopped: this is a partial result", "label")
    assert re.fullmatch("≥ .* in 6 files", app.wait_for_scan())

    slow.resume()
    app.key("F5")
    app.find(re.compile(r"^[\d.]+ MB in 7 files"), "label")
    assert not app.names(re.compile("partial"))


def test_stop_before_anything_is_read(launch_stalled, slow):
    app = launch_stalled(slow.path)
    app.find("Stop", "button")
    app.key("ctrl+period")
    app.find("Nothing had been read yet.", "label")


def test_closing_the_window_in_mid_scan(launch_stalled, tree):
    app = launch_stalled(tree)
    app.find(SIX_FILES_SO_FAR, "label")
    app.click(app.find("Close", "button"))
    app.wait_for_exit()


def test_a_scan_that_ends_after_its_window_harms_no_other(launch_stalled, slow, tree):
    app = launch_stalled(tree)
    app.find(SIX_FILES_SO_FAR, "label")
    first = app.window_id
    app.key("ctrl+n")
    app.find("Volumes", "label")
    app.desktop.run("xdotool", "windowactivate", "--sync", first)
    app.key("ctrl+w")
    app.wait_until_gone(SIX_FILES_SO_FAR, "label")
    slow.resume()
    app.activate("win.open", bytes(tree), window=2)
    assert app.wait_for_scan().endswith(" in 7 files")


def test_quit_on_a_dead_mount(launch_stalled, slow):
    app = launch_stalled(slow.path)
    app.find("Stop", "button")
    app.key("ctrl+q")
    app.wait_for_exit()


def test_a_dead_mount_delays_nothing_on_the_start_page(launch_stalled, slow):
    app = launch_stalled()
    app.find(str(slow.path), "label")
    app.find(re.compile(" used, .* free$"), "label")
    app.key("Return")
    app.wait_for_scan()
