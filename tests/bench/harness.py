# SPDX-License-Identifier: GPL-3.0-or-later
"""What every group of rows uses: the settings, ways to measure, and the rows themselves."""

import resource
import shutil
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable, Iterator, Mapping, NamedTuple, Optional, Sequence, TypeVar, Union

Command = Sequence[Union[str, int, Path]]
Sample = TypeVar("Sample")


class Unavailable(Exception):
    """A figure cannot be measured here, for the given reason."""


class Timing(NamedTuple):
    seconds: float
    cores: float  # CPU time over elapsed time


@dataclass(frozen=True)
class Row:
    what: str
    duvet: str
    other: str = ""
    ratio: str = ""
    target: str = ""
    holds: Optional[bool] = None

    def __str__(self) -> str:
        verdict = {None: "", True: "yes", False: "**no**"}[self.holds]
        cells = (self.what, self.duvet, self.other, self.ratio, self.target, verdict)
        return f"| {' | '.join(cells)} |"


@dataclass(frozen=True)
class Bench:
    build: Path
    cache: Path
    entries: int
    rounds: int
    real_tree: Path

    @property
    def cli(self) -> Path:
        return self.build / "src/cli/duvet-cli"

    def program(self, name: str) -> Path:
        return self.build / "tests/bench" / name

    def samples(self, name: str, *arguments: Union[str, int, Path]) -> dict[str, float]:
        """Runs one of the C programs, and takes the median of each thing that it reports."""
        values = defaultdict(list)
        for line in run([self.program(name), *arguments]).splitlines():
            key, value = line.split("\t")
            values[key].append(float(value))
        return {key: median(samples) for key, samples in values.items()}

    def alternate(
        self, commands: Mapping[str, Command], measure: Callable[[Command], Sample]
    ) -> dict[str, list[Sample]]:
        """Measures the commands in turns, with another one first in each round."""
        names = list(commands)
        results: dict[str, list[Sample]] = {name: [] for name in names}
        for turn in range(self.rounds):
            for place in range(len(names)):
                name = names[(turn + place) % len(names)]
                results[name].append(measure(commands[name]))
        return results

    def seconds(self, commands: Sequence[Command], tolerated: int = 0) -> list[float]:
        """The median time of each command."""
        named = {str(index): command for index, command in enumerate(commands)}
        rounds = self.alternate(named, lambda command: timed(command, tolerated).seconds)
        return [median(samples) for samples in rounds.values()]

    def memory_above(self, command: Command, idle: Command) -> float:
        """The bytes by which one peak exceeds the other, and at least the noise in them."""
        if not shutil.which("time"):
            raise Unavailable("needs GNU time")
        peaks = self.alternate({"busy": command, "idle": idle}, peak_bytes)
        return max(median(peaks["busy"]) - median(peaks["idle"]), 100_000)


Group = Callable[[Bench], Iterator[Row]]


def run(command: Command, tolerated: int = 0, keep_output: bool = True) -> str:
    """The output of a command whose exit status is at most `tolerated`."""
    result = subprocess.run(
        [str(part) for part in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="surrogateescape",
        check=False,
    )
    if not 0 <= result.returncode <= tolerated:
        raise RuntimeError(f"{' '.join(result.args)}: {result.returncode}\n{result.stderr}")
    return result.stdout or ""


def timed(command: Command, tolerated: int = 0) -> Timing:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    run(command, tolerated, keep_output=False)
    seconds = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(seconds, busy / seconds)


def median_timing(timings: Sequence[Timing]) -> Timing:
    return Timing(median(one.seconds for one in timings), median(one.cores for one in timings))


def peak_bytes(command: Command) -> int:
    """Through GNU time: a child of this process would start with Python's own peak."""
    quietly: Command = ["sh", "-c", 'exec "$@" >/dev/null', "sh"]
    return 1024 * int(run(["time", "-f", "%M", "-o", "/dev/stdout", *quietly, *command]))


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    if seconds < 0.0001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"


def compared(
    what: str,
    ours: float,
    other: str,
    theirs: float,
    at_most: Optional[float] = None,
    show: Callable[[float], str] = duration,
) -> Row:
    """Duvet's figure over another, with the highest ratio that meets the target."""
    ratio = ours / theirs
    target, holds = ("", None) if at_most is None else (f"≤ {at_most:g} ×", ratio <= at_most)
    return Row(what, show(ours), f"{other}: {show(theirs)}", f"{ratio:.2f} ×", target, holds)


def bounded(
    what: str, ours: float, at_most: float, show: Callable[[float], str] = duration
) -> Row:
    return Row(what, show(ours), target=f"≤ {show(at_most)}", holds=ours <= at_most)


def missing(what: str, peer: str) -> Row:
    return Row(what, "", f"{peer}: missing")
