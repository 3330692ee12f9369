# SPDX-License-Identifier: GPL-3.0-or-later
"""Search as it is typed."""

from statistics import median
from typing import Iterator

from harness import Bench, Row, bounded, compared


def search(bench: Bench) -> Iterator[Row]:
    few, many = bench.entries, bench.entries * 10
    small = bench.samples("time-search", few, bench.rounds)
    slowest = max(small, key=small.__getitem__)
    usual = median(small.values())
    yield bounded(f"search, {few:,} entries, median keystroke", usual, 0.1)
    yield bounded(f"search, {few:,} entries, slowest keystroke (`{slowest}`)", small[slowest], 0.1)

    large = median(bench.samples("time-search", many, 1).values())
    what = f"search, {many:,} entries, median keystroke"
    yield compared(what, large, f"{few:,} entries", usual, 12)
