"""Times whole commands, as a user meets them. Needs a POSIX system."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from time import perf_counter

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Timing:
    """`lines` holds the moment at which each line of output arrived."""

    seconds: float
    megabytes: float
    lines: list[float]

    @property
    def gap_ms(self) -> float:
        """The median time from one line to the next, which leaves out the start."""
        return median(later - earlier for earlier, later in pairwise(self.lines)) * 1000


def timed(arguments: Sequence[str], variables: Mapping[str, str]) -> Timing:
    """One run of Python with these arguments. The memory is its peak resident size."""
    start = perf_counter()
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, **variables}) as process:
        lines = [perf_counter() - start for _ in process.stdout or ()]
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Timing(perf_counter() - start, usage.ru_maxrss * _MAXRSS_BYTES / 1e6, lines)


def middle(timings: Sequence[Timing]) -> Timing:
    """The run of median length."""
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]
