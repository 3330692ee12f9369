# SPDX-License-Identifier: GPL-3.0-or-later
"""duvet-cli diff, and colour by growth."""

import json
import os
import random
import shutil

import pytest
from support.files import du, write


@pytest.fixture
def root(cli, scratch):
    """A tree, saved as it is now in `old.duvet` beside it."""
    for path, size in {"var/log/app.log": 1000, "var/log/same": 70, "film.mp4": 9000,
                       "gone/a": 300, "gone/deep/b": 400, "swap": 50}.items():
        write(scratch / "root" / path, size)
    cli.run("scan", scratch / "root", "--output", scratch / "old.duvet")
    return scratch / "root"


def diff(cli, root, *options, **more):
    return cli.json("diff", root.parent / "old.duvet", root, *options, **more)


def rows(result):
    return [(row["path"], row["type"], row["before"], row["after"]) for row in result["entries"]]


def test_changes_are_ranked_where_they_arose(cli, root):
    write(root / "var/log/app.log", 51000)
    write(root / "film.mp4", 1000)
    shutil.rmtree(root / "gone")
    write(root / "new/inner/c", 2000)
    (root / "swap").unlink()
    write(root / "swap/d", 20)
    result = diff(cli, root, "--apparent")
    assert rows(result) == [
        ("var/log/app.log", "file", 1000, 51000), ("film.mp4", "file", 9000, 1000),
        ("new", "folder", 0, 2000), ("gone", "folder", 700, 0),
        ("swap", "file", 50, 0), ("swap", "folder", 0, 20),
    ]
    assert result["change"] == 50000 - 8000 + 2000 - 700 - 30
    assert result["warnings"] == []
    assert rows(diff(cli, root, "--apparent", "--top", "2")) == rows(result)[:2]


def test_nothing_changed(cli, root):
    assert diff(cli, root) == {"change": 0, "entries": [], "warnings": []}


def test_a_crowd_of_small_changes_is_its_folder(cli, root):
    for serial in range(200):
        write(root / "var/log" / f"part-{serial}", 100)
    write(root / "var/log/app.log", 6000)
    result = diff(cli, root, "--apparent")
    assert rows(result) == [("var/log", "folder", 0, 20000),
                            ("var/log/app.log", "file", 1000, 6000)]
    assert result["entries"][0]["merged"] == 200


@pytest.mark.parametrize("seed", range(3))
def test_seeded_changes_add_up(cli, scratch, seed):
    chance = random.Random(seed)
    root = scratch / "root"

    def scatter():
        for _ in range(400):
            parts = [f"d{chance.randrange(3)}" for _ in range(chance.randrange(4))]
            path = write(root.joinpath(*parts, f"f{chance.randrange(60)}"), chance.randrange(9000))
            if chance.random() < 0.2:
                path.unlink()
        return du(root), sum(path.stat().st_size for path in root.rglob("f*"))

    before = scatter()
    cli.run("scan", root, "--output", scratch / "old.duvet")
    after = scatter()
    result = diff(cli, root, "--apparent")
    sizes = [row["after"] - row["before"] for row in result["entries"]]
    assert diff(cli, root)["change"] == after[0] - before[0]
    assert result["change"] == sum(sizes) == after[1] - before[1]
    assert sizes == sorted(sizes, key=abs, reverse=True)


def test_a_skipped_folder_does_not_pass_for_a_deleted_one(cli, root):
    new = root.parent / "new.duvet"
    cli.run("scan", root, "--exclude", "gone", "--output", new)
    result = cli.run("diff", root.parent / "old.duvet", new)
    assert b"different options" in result.stderr
    assert b"Not scanned" in result.stdout and b"Removed" not in result.stdout


def test_an_unreadable_folder_does_not_pass_for_an_emptied_one(cli, root):
    os.chmod(root / "gone", 0)
    result = diff(cli.as_user(), root, status=1)
    assert [(row["path"], row["unseen"]) for row in result["entries"]] == [
        ("gone/deep", True), ("gone/a", True)]
    assert "incomplete" in result["warnings"][0]


def test_colour_by_growth(cli, root):
    write(root / "var/log/app.log", 5000)
    write(root / "film.mp4", 1000)
    write(root / "fresh", 3000)
    out = root.parent
    picture = ("render", root, "--apparent", "-o", out / "a.png", "--color", "growth")
    cli.run(*picture, "--since", out / "old.duvet", "--tiles", out / "tiles.json")
    colors = {tile["path"]: bytes.fromhex(tile["color"][1:])
              for tile in json.loads((out / "tiles.json").read_text())["tiles"]}
    warmth = {path: color[0] - color[2] for path, color in colors.items()}
    assert warmth["fresh"] > 100 and warmth["var/log/app.log"] > 100 and warmth["film.mp4"] < -100
    assert colors["fresh"] != colors["var/log/app.log"]
    assert abs(warmth["gone/a"]) < 10
    assert "--since" in cli.error(*picture)
