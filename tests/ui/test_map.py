# SPDX-License-Identifier: GPL-3.0-or-later
"""The main job: a scan's map, under the pointer."""

from support.files import du


def test_totals_are_those_of_du(launch, tree):
    app = launch(tree)
    assert app.wait_for_scan() == f"{du(tree) / 1e6:.1f} MB in 6 files"
