"""Reads a user's file, or standard input for "-", in whatever encoding it was saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ruleqa.engine.table import BadInput

MAX_FILE_BYTES = 10_000_000
MAX_LINE_LENGTH = 1_000_000

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def read_text(source: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    """The whole text, with "\\n" line ends. Reading stops with BadInput past `limit` bytes."""
    with _opened(source) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise BadInput(f"{_name(source)} is too large: the limit is {limit:,} bytes.")
    return _decode(data, _name(source)).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(source: str | Path, limit: int = MAX_LINE_LENGTH) -> Iterator[str | BadInput]:
    """Each line without its ending, as soon as it arrives, in flat memory.

    A line that is too long or is not text is yielded as a BadInput, so that the rest can still be read.
    """
    with _opened(source) as stream:
        head = stream.peek(4)
        wide = _is_wide(head)
        # Latin-1 hands the bytes through unchanged, to be decoded a line at a time: the first
        # line that is not ASCII may come long after the start.
        encoding = _detect(head[: len(head) // 2 * 2], _name(source)) if wide else "latin-1"
        reader = io.TextIOWrapper(stream, encoding, errors="replace")
        try:
            while line := reader.readline(limit + 1):
                if len(line.removesuffix("\n")) > limit:
                    while line and not line.endswith("\n"):
                        line = reader.readline(limit)
                    yield BadInput(f"The line is too long: the limit is {limit:,} characters.")
                    continue
                line = line.removesuffix("\n")
                try:
                    yield line if wide else _decode(line.encode("latin-1"), "The line")
                except BadInput as error:
                    yield error
        finally:
            reader.detach()  # or the wrapper would close standard input


def _name(source: str | Path) -> str:
    return "Standard input" if str(source) == "-" else str(source)


@contextmanager
def _opened(source: str | Path) -> Iterator[io.BufferedReader]:
    if str(source) == "-":
        if sys.stdin is None:
            raise BadInput("Standard input is closed.")
        buffer = sys.stdin.buffer
        # A stand-in for standard input, as under a test runner, cannot peek.
        yield (
            buffer if isinstance(buffer, io.BufferedReader) else io.BufferedReader(io.BytesIO(buffer.read()))
        )
        return
    path = Path(source)
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder, not a file.")
        stream = path.open("rb")
    except FileNotFoundError:
        raise BadInput(f"There is no file {path}.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    with stream:
        yield stream


def _is_wide(data: bytes) -> bool:
    # UTF-16 without a byte order mark can pass for UTF-8, but for its zero bytes.
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:2]


def _decode(data: bytes, name: str) -> str:
    try:
        text = None if _is_wide(data) else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None:
        text = data.decode(_detect(data, name), errors="replace")
    if "\0" in text:
        raise _not_text(name)
    return text


def _detect(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    wide = _is_wide(data)
    # A short line with curly quotes looks garbled by the default threshold, and fits a dozen code
    # pages equally well. Questions are in English, so the Western one is the one to try.
    match = from_bytes(data, cp_isolation=_WIDE_ENCODINGS if wide else ["cp1252"], threshold=10).best()
    if match is None:
        raise _not_text(name)
    return match.encoding


def _not_text(name: str) -> BadInput:
    return BadInput(f"{name} is not readable text: save it as UTF-8.")
