import io
import sys

import pytest

from ruleqa.cli import screen


class Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


def test_words_stay_words(capsys: pytest.CaptureFixture[str]) -> None:
    screen.stdout().print(screen.plain("[/bold] :gem: \x1b[31mred\x1b]0;title\x07\x08\u202e é"))
    assert capsys.readouterr().out == "[/bold] :gem: red é\n"


def test_piped_output_is_neither_wrapped_nor_styled(capsys: pytest.CaptureFixture[str]) -> None:
    line = " ".join(["word"] * 100)
    screen.stdout().print(screen.plain(line, "bold red"))
    assert capsys.readouterr().out == line + "\n"


@pytest.mark.parametrize(("no_color", "styled"), [("", True), ("1", False)])
def test_no_color(monkeypatch: pytest.MonkeyPatch, no_color: str, styled: bool) -> None:
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    screen.stdout().print(screen.plain("No", "bold red"))
    assert ("\x1b" in terminal.getvalue()) is styled


def test_an_ascii_terminal_gets_what_it_can_show(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), "ascii"))
    screen.stdout().print("Pokémon")
    assert written.getvalue().strip() == b"Pok?mon"
