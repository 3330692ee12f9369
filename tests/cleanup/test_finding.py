# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks `duplicates` against jdupes, `suggest` against a made-up home, and wrong usage."""

import os
import random
import subprocess

import pytest
from support.files import du, write
from support.mounts import need


@pytest.mark.parametrize("seed", range(3))
def test_duplicates_are_those_of_jdupes(cli, scratch, seed):
    chance = random.Random(seed)
    for number in range(200):
        content = bytearray(chance.choice([0, 1, 4096, 16384, 16385, 300000]))
        if content and chance.random() < 0.7:
            content[chance.choice([0, len(content) // 2, -1])] = chance.randrange(8)
        write(scratch / f"d{number % 5}/e{number % 3}/{number}").write_bytes(content)
    command = [need("jdupes"), "-rq", "."]
    listed = subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True).stdout
    expected = [sorted(map(os.path.normpath, part.split())) for part in listed.split("\n\n")]
    groups = cli.json("duplicates", scratch)["groups"]
    assert sorted(group["paths"] for group in groups) == sorted(filter(None, expected))
    frees = [group["frees"] for group in groups]
    assert frees == sorted(frees, reverse=True)


def test_links_are_no_duplicates_and_names_keep_their_bytes(cli, scratch):
    os.link(write(scratch / "a", 10), scratch / "hard")
    os.symlink("a", scratch / "soft")
    write(scratch / "b", 20)
    write(scratch / os.fsdecode(b"\xff\x1b"), 20)
    write(scratch / "locked", 20).chmod(0)
    (group,) = cli.as_user().json("duplicates", scratch, status=1)["groups"]
    assert group["paths_hex"] == ["62", "ff1b"]
    assert "\x1b" not in cli.as_user().text("duplicates", scratch, status=1)


def test_suggestions_need_evidence(cli, scratch):
    expected = {
        ".cache/pip": "safe",
        ".cache/unknown": "review",
        ".local/share/Trash": "review",
        ".vscode/extensions/x/node_modules": "review",
        "go/pkg/mod": "safe",
        "rust/target": "safe",
        "tagged": "safe",
        "web/node_modules": "safe",
    }
    decoys = ["archery/target", "notes/node_modules", "pip", "cargo/pkg/mod", "forged"]
    for size, folder in enumerate([*expected, *decoys], 1):
        write(scratch / folder / "files/content", size * 10000)
    for name in ["rust/Cargo.toml", "web/package.json", ".vscode/extensions/x/package.json"]:
        write(scratch / name)
    write(scratch / "forged/CACHEDIR.TAG", 100)
    (scratch / "tagged/CACHEDIR.TAG").write_text("Signature: 8a477f597d28d172789f06886806bc55\n")
    write(scratch / "Downloads/new.iso", 10)
    for name in ["Downloads/old.ISO", "Downloads/thesis.pdf", "elsewhere.iso"]:
        os.utime(write(scratch / name, 10), (1000, 1000))
    expected["Downloads/old.ISO"] = "review"

    entries = cli.json("suggest", scratch)["entries"]
    assert {entry["path"]: entry["safety"] for entry in entries} == expected
    sizes = [du(scratch / entry["path"]) for entry in entries]
    assert [entry["allocated"] for entry in entries] == sizes == sorted(sizes, reverse=True)
    assert "$ go clean -modcache" in cli.text("suggest", scratch)


def test_wrong_operands_are_named(cli, scratch):
    assert "missing" in cli.error("freed", scratch / "missing")
    for command in ("space", "duplicates"):
        assert "is not a folder" in cli.error(command, write(scratch / "file"))


def test_a_saved_scan_is_judged_without_its_files(cli, scratch):
    for name in ["rust/Cargo.toml", "rust/target/program"]:
        write(scratch / "tree" / name, 10)
    tag = write(scratch / "tree/tagged/CACHEDIR.TAG")
    tag.write_text("Signature: 8a477f597d28d172789f06886806bc55\n")
    cli.run("scan", scratch / "tree", "--output", scratch / "saved")
    entries = cli.json("suggest", scratch / "saved")["entries"]
    assert [entry["path"] for entry in entries] == ["rust/target"]
