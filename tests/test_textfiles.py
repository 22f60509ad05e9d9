from pathlib import Path

import pytest

from ruleqa.engine.table import BadInput
from ruleqa.textfiles import read_lines, read_text

LINES = ["Can I pass?", "", "Zoë’s “gold” – ok?", "é"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(tmp_path: Path, encoding: str, ending: str) -> None:
    path = tmp_path / "saved.txt"
    path.write_bytes(ending.join(LINES).encode(encoding))
    assert read_text(path) == "\n".join(LINES)
    assert list(read_lines(path)) == LINES


def test_an_accent_long_after_the_start_is_decoded(tmp_path: Path) -> None:
    path = tmp_path / "late.txt"
    path.write_bytes(b"plain\n" * 10_000 + "Zoë\n".encode("cp1252"))
    assert list(read_lines(path))[-1] == "Zoë"


def test_the_size_limit_is_exact_and_stated(tmp_path: Path) -> None:
    path = tmp_path / "big.txt"
    path.write_bytes(b"x" * 1001)
    assert len(read_text(path, limit=1001)) == 1001
    with pytest.raises(BadInput, match="limit is 1,000 bytes"):
        read_text(path, limit=1000)


def test_a_bad_line_does_not_hide_the_next(tmp_path: Path) -> None:
    path = tmp_path / "lines.txt"
    path.write_bytes(b"12345\n" + b"x" * 23 + b"\nabc\0\nlast")
    first, long, binary, last = read_lines(path, limit=5)
    assert (first, last) == ("12345", "last")
    assert isinstance(long, BadInput) and "too long" in str(long)
    assert isinstance(binary, BadInput) and "not readable text" in str(binary)


@pytest.mark.parametrize(
    ("name", "message"), [("absent", "no file"), (".", "is a folder"), ("image.png", "not readable text")]
)
def test_what_is_not_a_text_file_is_bad_input(tmp_path: Path, name: str, message: str) -> None:
    (tmp_path / "image.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0")
    with pytest.raises(BadInput, match=message):
        read_text(tmp_path / name)
