# SPDX-License-Identifier: GPL-3.0-or-later
"""Other programs' files: made by the programs themselves, and as editors save them."""

import csv
import gzip
import io
import json
import os
import subprocess
from pathlib import Path

import pytest
from saved import zstd
from support.files import du, find_totals, write
from support.mounts import need

SAMPLES = Path(__file__).parent / "samples"
ODD_NAMES = ["a b%20", 'q"\\,', "line\n\x7f", "=1+1", os.fsdecode(b"bad\xff"), "é"]


@pytest.fixture
def tree(scratch):
    root = scratch / "tree"
    for size, name in enumerate(ODD_NAMES):
        write(root / name, size * 3000)
        write(root / "odd" / name / "inside", size)
    os.link(write(root / "sub/first", 10001), root / "second")
    os.link(root / "second", root / "odd/third")
    os.utime(write(root / "before 1970"), (-100, -100))
    os.truncate(write(root / "sparse", 10), 5 << 30)
    os.symlink("sub", root / "link")
    os.mkfifo(root / "pipe")
    (root / "empty").mkdir()
    return root


def run(program, *arguments):
    command = [need(program), *arguments]
    return subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL).stdout


def everything(cli, source, *arguments, **options):
    found = cli.json("scan", source, "--depth", 99, "--top", 999, *arguments, **options)
    return {key: value for key, value in found.items() if key not in ("host", "time")}


def counts(found):
    return {key: found[key] for key in ("apparent", "files", "folders")}


def test_ncdu_gives_our_scan(cli, tree):
    found = everything(cli, "-", input=run("ncdu", "-0", "-e", "-o-", tree))
    assert found == everything(cli, tree)
    assert found["allocated"] == du(tree)


def test_ncdu_reads_our_export_whole(cli, tree, scratch):
    cli.run("scan", tree, "--exclude", "empty", "--output", scratch / "out", "--format", "ncdu")
    again = run("ncdu", "-0", "-e", "-f", scratch / "out", "-o-")
    assert everything(cli, "-", input=again) == everything(cli, tree, "--exclude", "empty")


def test_gdu(cli, tree):
    found = cli.json("scan", "-", input=run("gdu", "-n", "-p", "-o-", tree))
    assert counts(found) == find_totals(tree)


@pytest.mark.parametrize("options", [(), ("-l",)])
def test_qdirstat(cli, tree, scratch, options):
    run("qdirstat-cache-writer", *options, tree, scratch / "cache.gz")
    found = cli.json("scan", scratch / "cache.gz")
    assert counts(found) == find_totals(tree)
    assert found["estimated"]
    assert "estimates" in cli.text("scan", scratch / "cache.gz")


@pytest.mark.parametrize(
    ("name", "status", "totals"),
    [
        ("ncdu.json", 1, (5000032256, 5000000040, 7, 4)),
        ("gdu-cumulative.json", 0, (1007616, 1000100, 2, 3)),
        ("qdirstat-1.cache", 0, (28672, 2**30 + 2048 + 1001 + 22, 8, 2)),
        ("qdirstat-2.cache", 0, (16384, 300, 3, 2)),
    ],
)
def test_samples_however_saved(cli, name, status, totals):
    clean = everything(cli, SAMPLES / name, status=status)
    assert tuple(clean[key] for key in ("allocated", "apparent", "files", "folders")) == totals
    data = (SAMPLES / name).read_bytes()
    forms = [
        b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        b"\n\n" + data.replace(b"\t", b"  ").rstrip(),
        gzip.compress(data[:99]) + gzip.compress(data[99:]),
        zstd(data[:99]) + zstd(data[99:]),
    ]
    if name.endswith(".json"):
        forms.append(json.dumps(json.loads(data), indent=20, sort_keys=True).encode())
    for form in forms:
        assert everything(cli, "-", input=form, status=status) == clean


def test_numbers_as_scripts_write_them(cli):
    export = b'[1.0,2.0,{"timestamp":1700000000123},[{"name":"/r"},{"name":"a","asize":1e+3}]]'
    found = cli.json("scan", "-", input=export)
    assert (found["time"], found["apparent"]) == (1700000000, 1000)


def test_gdu_that_marks_every_link(cli):
    link = {"asize": 7, "ino": 1, "hlnkc": True}
    root = [{"name": "/r"}, {"name": "a", **link}, {"name": "b", **link}]
    export = json.dumps([1, 2, {"progname": "gdu", "progver": "v5.33.0"}, root])
    assert cli.json("scan", "-", input=export.encode())["apparent"] == 7


def test_cache_with_a_wrapped_time_and_an_unread_folder(cli):
    cache = b"[kdirstat 1.0 cache file]\nD /r 0 0\nF a 1 0xffffffffffffff9c\n# Can't open /r/b: x\n"
    assert cli.json("list", "-", input=cache, status=1)["entries"][0]["mtime"] == -100
    assert cli.json("scan", "-", input=cache, status=1)["problems"][0]["path"] == "b"


def test_saving_keeps_all_and_exclusions_apply(cli, tree, scratch):
    live = cli.json("scan", tree, "--output", scratch / "saved")
    assert cli.json("scan", scratch / "saved") == live
    assert f"made on {live['host']}" in cli.text("scan", scratch / "saved")
    stream = cli.run("scan", tree, "--output", "-").stdout
    globs = ("--exclude", "sec*", "--exclude", "odd/a*")
    assert everything(cli, "-", *globs, input=stream) == everything(cli, tree, *globs)


def test_csv(cli, tree):
    text = cli.text("scan", tree, "--output", "-", "--format", "csv")
    rows = {row["path"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}
    totals = find_totals(tree)
    assert len(rows) == totals["files"] + totals["folders"]
    assert int(rows[""]["allocated"]) == du(tree)
    assert rows["./=1+1"]["apparent"] == "9000"
    assert rows['q"\\,']["type"] == rows["line\n\x7f"]["type"] == "file"
    assert rows["bad\\xff"]["path_hex"] == "626164ff"
    assert rows["before 1970"]["modified"] == "1969-12-31T23:58:20Z"
