"""Eight clients at once against `ruleqa serve`. Run from the project's root: python -m benchmarks.serve

Each client asks all the questions in an order of its own, with no pause, and every reply must equal
what `ruleqa ask --batch` prints for the same line.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from random import Random
from statistics import median, quantiles
from time import perf_counter

from ruleqa.engine.files import bundled

CLIENTS, TARGET_MS = 8, 300
SETS = ("table", "club", "dialogs")
RULEQA = (sys.executable, "-m", "ruleqa")


@dataclass(frozen=True)
class Reply:
    milliseconds: float
    failed: bool
    differs: bool


def questions(most: int | None) -> list[str]:
    files = [bundled("eval") / "dev" / f"{name}.jsonl" for name in SETS]
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    Random(0).shuffle(lines)
    return lines[:most]


def from_the_command_line(lines: list[str]) -> list[object]:
    command = [*RULEQA, "ask", "--batch", "-"]
    done = subprocess.run(command, input="\n".join(lines).encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def serving() -> Iterator[int]:
    """Gives the port."""
    with subprocess.Popen([*RULEQA, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r":([0-9]+)/", server.stdout.readline() if server.stdout else "")
            if not port:
                raise SystemExit("The server did not start.")
            yield int(port[1])
        finally:
            server.terminate()


def client(port: int, cases: list[tuple[str, object]], seed: int) -> list[Reply]:
    replies = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for line, expected in Random(seed).sample(cases, len(cases)):
            start = perf_counter()
            try:
                connection.request("POST", "/api/ask", line.encode(), {"Content-Type": "application/json"})
                response = connection.getresponse()
                result, failed = json.loads(response.read()), response.status != 200
            except (OSError, HTTPException, ValueError):
                connection.close()
                result, failed = None, True
            replies.append(Reply((perf_counter() - start) * 1000, failed, not failed and result != expected))
    return replies


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, help="ask only this many, for a quick try")
    lines = questions(parser.parse_args().questions)
    cases = list(zip(lines, from_the_command_line(lines), strict=True))
    missed = False
    print("clients  requests  errors  differ  median ms  95% ms  a second")
    with serving() as port:
        # The crowd goes first, so that it meets a server with nothing cached.
        for count in (CLIENTS, 1):
            start = perf_counter()
            with ThreadPoolExecutor(count) as pool:
                runs = pool.map(lambda seed: client(port, cases, seed), range(count))
                replies = [reply for run in runs for reply in run]
            rate = len(replies) / (perf_counter() - start)
            times = [reply.milliseconds for reply in replies]
            errors, differ = sum(r.failed for r in replies), sum(r.differs for r in replies)
            slow = quantiles(times, n=20, method="inclusive")[-1]
            print(f"{count:7}{len(times):10}{errors:8}{differ:8}{median(times):11.0f}{slow:8.0f}{rate:10.0f}")
            missed |= bool(errors or differ) or slow > TARGET_MS
    print(
        f"Target: no errors, none differing and 95% within {TARGET_MS} ms. {'Missed' if missed else 'Met'}."
    )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
