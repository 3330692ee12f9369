# SPDX-License-Identifier: GPL-3.0-or-later
"""Waits for conditions, so that a slow machine only takes longer."""

import os
import time
from typing import Callable, Optional, TypeVar

T = TypeVar("T")

PATIENCE = float(os.environ.get("DUVET_TEST_PATIENCE", 60))


class Gone(Exception):
    """A widget went away while it was being read, so the reading must be repeated."""


def wait(condition: Callable[[], Optional[T]], explain: Callable[[], str]) -> T:
    """The first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            result = condition()
            if result:
                return result
        except Gone:
            pass
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting: {explain()}")
        time.sleep(0.03)
