import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ruleqa.cli.batch import Record, run_batch, text_field
from ruleqa.engine.table import Table


def echo(record: Record, table: Table) -> Record:
    return {"said": text_field(record, "question"), "table": str(table)}


def run(tmp_path: Path, capsys: pytest.CaptureFixture[str], *lines: str) -> list[Record]:
    path = tmp_path / "batch.jsonl"
    path.write_text("\n".join(lines))
    run_batch(str(path), Table.of(2, "orient"), echo)
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_settings_hold_for_their_own_line_only(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    own = '{"id": 0, "question": "a", "players": 4, "modules": [], "edition": 2017}'
    assert run(tmp_path, capsys, own, " ", '{"question": "b"}') == [
        {"id": 0, "said": "a", "table": "4 players, base game, 2017 edition"},
        {"said": "b", "table": "2 players, orient, 2025 edition"},
    ]


@pytest.mark.parametrize(
    ("line", "id", "message"),
    [
        ("{oops", None, "not JSON"),
        ("[1]", None, "JSON object"),
        ('{"id": NaN}', None, "out of range"),
        pytest.param("[" * 200_000, None, "nested", id="deep"),
        ('{"id": "x", "question": 3}', "x", '"question"'),
        ('{"id": "x", "question": "a", "players": 7}', "x", "2 to 4 players"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_run(
    tmp_path: Path, capsys: pytest.CaptureFixture[str], line: str, id: str | None, message: str
) -> None:
    bad, good = run(tmp_path, capsys, line, '{"question": "b"}')
    assert bad["id"] == id
    assert message in bad["error"]
    assert good["said"] == "b"


def test_each_line_is_answered_while_standard_input_is_still_open() -> None:
    script = "from ruleqa.cli.batch import *; run_batch('-', Table(), lambda record, table: {})"
    command = [sys.executable, "-c", script]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor() as pool,
    ):
        assert process.stdin and process.stdout
        try:
            for id in (1, 2):
                print(json.dumps({"id": id}), file=process.stdin, flush=True)
                assert json.loads(pool.submit(process.stdout.readline).result(timeout=60)) == {"id": id}
        finally:
            process.stdin.close()
