"""Start-up, questions and growth, beside plain RAG. Run from the project's root: python -m benchmarks.speed

docs/speed.md gives the method. The exit status is 1 if a target is missed.
"""

import argparse
import compileall
import json
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ruleqa
from benchmarks.timing import Timing, middle, timed
from ruleqa.engine.files import bundled

QUESTION = "Can I take two rubies if there are three left?"
RULEQA = ("-m", "ruleqa")
PLAIN_RAG = ("-m", "benchmarks.stand_ins", "plain-rag")
TENFOLD = ("-m", "benchmarks.stand_ins", "tenfold")
WARM_QUESTIONS, BATCH_QUESTIONS = 40, 200
POSITION = {
    "players": 2,
    "supply": {"white": 0, "blue": 3, "green": 2, "red": 2, "black": 0, "gold": 4},
    "display": ["4K", "3U", "2R 1K", "5U", "7W 3U"],
    "tokens": {"white": 4, "green": 2, "black": 4},
    "bonuses": {"black": 1},
    "reserved": ["6K"],
}


class Bench:
    """Runs commands in a home of its own, and prints each figure as it comes."""

    def __init__(self, folder: Path, repeats: int) -> None:
        self.folder, self.repeats, self.missed = folder, repeats, False

    def run(self, *arguments: str, home: str = "home") -> Timing:
        return timed(arguments, {"RULEQA_HOME": str(self.folder / home), "RULEQA_LLM": ""})

    def usual(self, *arguments: str, home: str = "home") -> Timing:
        return middle([self.run(*arguments, home=home) for _ in range(self.repeats)])

    def batch(self, questions: list[str]) -> str:
        path = self.folder / f"batch-{len(questions)}.jsonl"
        path.write_text("".join(json.dumps({"question": each}) + "\n" for each in questions), "utf-8")
        return str(path)

    def report(self, name: str, value: float, most: float | None = None) -> None:
        target = "" if most is None else f"  target {most:g}: {'met' if value <= most else 'MISSED'}"
        self.missed |= most is not None and value > most
        print(f"{name:44}{value:9.{0 if value >= 100 else 1 if value >= 10 else 3}f}{target}", flush=True)


def questions(count: int) -> list[str]:
    files = [bundled("eval") / "dev" / f"{name}.jsonl" for name in ("table", "club", "members")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return [json.loads(line)["question"] for line in Random(0).sample(lines, count)]


def light_commands(bench: Bench) -> None:
    (position := bench.folder / "position.json").write_text(json.dumps(POSITION))
    at = ("--position", str(position))
    for command in (("--help",), ("rules",), ("setup",), ("check", "buy 4K", *at), ("moves", *at)):
        bench.report(f"{command[0]}, s", bench.usual(*RULEQA, *command).seconds, 0.4)


def first_run(bench: Bench) -> None:
    first = bench.run(*RULEQA, "ask", QUESTION, home="new")
    bench.report("first run, s", first.seconds, 60)
    bench.report("first run, MB", first.megabytes)


def beside_the_baseline(bench: Bench) -> None:
    ask, baseline = (*RULEQA, "ask", QUESTION), (*PLAIN_RAG, bench.batch([QUESTION]))
    # Taken in turn, so that a busy spell slows both. The first pair downloads, indexes and fills caches.
    pairs = [(bench.run(*ask), bench.run(*baseline)) for _ in range(bench.repeats + 1)][1:]
    ours, theirs = (middle(runs) for runs in zip(*pairs, strict=True))
    bench.report("cold ask, s", ours.seconds)
    bench.report("cold plain RAG, s", theirs.seconds)
    bench.report("cold, ratio", ours.seconds / theirs.seconds, 0.25)
    bench.report("cold ask, MB", ours.megabytes, 400)
    bench.report("cold plain RAG, MB", theirs.megabytes)
    batch = bench.batch(questions(WARM_QUESTIONS))
    ours, theirs = bench.usual(*RULEQA, "ask", "--batch", batch), bench.run(*PLAIN_RAG, batch)
    bench.report("warm question, ms", ours.gap_ms)
    bench.report("warm plain RAG, ms", theirs.gap_ms)
    bench.report("warm, ratio", ours.gap_ms / theirs.gap_ms, 0.05)


def long_batch(bench: Bench) -> None:
    spans = []
    for times in (1, 10):
        run = bench.run(*RULEQA, "ask", "--batch", bench.batch(questions(BATCH_QUESTIONS) * times))
        spans.append(run.lines[-1] - run.lines[0])
        bench.report(f"batch of {len(run.lines)}, first line to last, s", spans[-1])
        bench.report(f"batch of {len(run.lines)}, MB", run.megabytes, 400)
    bench.report("batch x10, ratio", spans[1] / spans[0], 11)


def large_corpus(bench: Bench) -> None:
    bench.report("corpus x10, first run, s", bench.run(*TENFOLD, "ask", QUESTION, home="large").seconds)
    cold = bench.usual(*TENFOLD, "ask", QUESTION, home="large")
    bench.report("corpus x10, cold ask, s", cold.seconds)
    bench.report("corpus x10, cold ask, MB", cold.megabytes)
    warm = bench.usual(*TENFOLD, "ask", "--batch", bench.batch(questions(WARM_QUESTIONS)), home="large")
    bench.report("corpus x10, warm question, ms", warm.gap_ms)


PARTS: dict[str, Callable[[Bench], None]] = {
    "light": light_commands,
    "first": first_run,
    "baseline": beside_the_baseline,
    "batch": long_batch,
    "corpus": large_corpus,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--repeats", type=int, choices=range(1, 100), default=5, metavar="N")
    options = parser.parse_args()
    # An installed package has bytecode. A checkout may not, and would be compiled at every start.
    compileall.compile_dir(Path(ruleqa.__file__).parent, quiet=1)
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.repeats)
        for part in options.only:
            PARTS[part](bench)
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
