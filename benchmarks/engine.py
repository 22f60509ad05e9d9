"""How long a verdict takes. Run from the project's root: python -m benchmarks.engine"""

import json
import sys
from dataclasses import replace
from random import Random
from statistics import median, quantiles
from time import process_time_ns

from ruleqa.engine.files import bundled
from ruleqa.engine.game import Game
from ruleqa.engine.judge import judge
from ruleqa.engine.notation import read_move
from ruleqa.engine.position import Position
from ruleqa.engine.position_format import read_position
from ruleqa.engine.steps import Move
from ruleqa.engine.table import MODULES, Table

Cases = list[tuple[Position, Move]]
FULL_TARGET_MS, PARTIAL_TARGET_MS = 1, 10


def base_cases() -> Cases:
    lines = (bundled("eval") / "dev" / "moves.jsonl").read_text(encoding="utf-8").splitlines()
    return [(read_position(case["position"]), read_move(case["move"])) for case in map(json.loads, lines)]


def module_cases() -> Cases:
    """Whole turns of random games with all four modules."""
    random = Random(0)
    cases: Cases = []
    while len(cases) < 500:
        game = Game(Table.of(4, MODULES), random)
        while not game.over:
            cases.append((game.position(), game.random_move(random)))
            game.play(cases[-1][1])
    return cases


def thinned(cases: Cases) -> Cases:
    """Only the hand and the display are known, and not even the number of players."""
    return [
        (Position(replace(full.table, players=None), display=full.display, tokens=full.tokens), move)
        for full, move in cases
    ]


def milliseconds(position: Position, move: Move) -> float:
    start = process_time_ns()
    judge(position, move)
    return (process_time_ns() - start) / 1e6


def main() -> int:
    missed = False
    print(f"{'positions':24}{'count':>6}{'median ms':>11}{'95% ms':>9}{'target':>8}")
    for name, full in (("base game", base_cases()), ("four modules", module_cases())):
        for kind, cases, target in (
            ("full", full, FULL_TARGET_MS),
            ("partial", thinned(full), PARTIAL_TARGET_MS),
        ):
            times = [min(milliseconds(*case) for _ in range(3)) for case in cases]
            slow = quantiles(times, n=20)[-1]
            print(f"{f'{name}, {kind}':24}{len(times):6}{median(times):11.2f}{slow:9.2f}{target:8}")
            missed |= slow > target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
