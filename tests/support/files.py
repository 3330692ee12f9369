# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes files, and measures them with tools other than Duvet."""

import os
import random
import subprocess


def write(path, size=0):
    """Makes a file of `size` bytes, and the folders on the way."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"x" * size)
    return path


def du(*arguments, prefix=()):
    """Allocated bytes. What du cannot read it leaves out."""
    command = [*prefix, "du", "-scB1", *arguments]
    output = subprocess.run(command, check=False, capture_output=True).stdout
    return int(output.splitlines()[-1].split()[0])


def find_totals(root, prefix=()):
    """The apparent size and the counts, under the names that `scan --json` gives them."""
    command = [*prefix, "find", root, "-printf", r"%y %D:%i %s\n"]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    rows = [line.split() for line in output.splitlines()]
    lengths = {identity: int(size) for kind, identity, size in rows if kind in b"fl"}
    folders = sum(kind == b"d" for kind, _, _ in rows)
    return {"apparent": sum(lengths.values()), "files": len(rows) - folders, "folders": folders}


def assert_totals(result, root, prefix=()):
    """Holds the result of `scan --json` to du and find."""
    expected = {"allocated": du(root, prefix=prefix), **find_totals(root, prefix)}
    assert {key: result[key] for key in expected} == expected
    assert (result["incomplete"], result["problems"]) == (False, [])


def grow_tree(root, seed, count):
    """Folders, files of many sizes and kinds, hard links and symbolic links."""
    chance = random.Random(seed)
    folders, files = [root], []
    for serial in range(count):
        path = chance.choice(folders) / f"{chance.choice(['a', 'a-', 'B', 'ü '])}{serial}"
        roll = chance.random()
        if roll < 0.15:
            path.mkdir()
            folders.append(path)
        elif roll < 0.2:
            path.symlink_to(chance.choice(folders))
        elif roll < 0.3 and files:
            os.link(chance.choice(files), path)
        else:
            path = path.with_suffix(chance.choice([".mp4", ".jpg", ".pdf", ".c", ".zip", ""]))
            files.append(write(path, int(2 ** chance.uniform(0, 17)) - 1))


ODD_NAMES = [
    b"caf\xe9",
    b"\xff\xfe",
    b"two\nlines",
    b"\x1b[31mred",
    b"<b>&amp;",
    b"\"'`$(x)\\",
    b"100%s%n",
    b"-rf",
    b"=1+1",
    b" ",
    "写真🙂".encode() * 25,
]
