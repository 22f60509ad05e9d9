"""The `ruleqa` command. Each command imports what is heavy inside its function, to keep --help quick."""

import os
import sys
from typing import Annotated, NoReturn

import typer

from ruleqa.cli import screen
from ruleqa.cli.chat import chat
from ruleqa.cli.eval_command import evaluate
from ruleqa.cli.position_commands import check, moves, setup
from ruleqa.cli.process import prepare_process
from ruleqa.cli.referee_commands import ask, dispute, index, verify
from ruleqa.cli.rules_command import rules
from ruleqa.cli.serve_command import serve
from ruleqa.engine.table import BadInput

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (ask, chat, dispute, verify, check, moves, setup, rules, serve, index):
    app.command()(command)
app.command("eval")(evaluate)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ruleqa {version('ruleqa')}")
        raise typer.Exit


@app.callback()
def _ruleqa(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Ask RuleRunner: an unofficial Splendor referee that works offline.

    Examples:
      ruleqa ask "Can I take two rubies if there are three left?"
      ruleqa rules 9
      ruleqa rules reserve gold
    """


def main() -> None:
    """Run the command line. Failures end in one line, unless RULEQA_DEBUG asks for the traceback."""
    prepare_process()
    try:
        try:
            app(prog_name="ruleqa")
        finally:
            # Left until exit, a failed write would be reported by Python itself.
            if sys.stdout:
                sys.stdout.flush()
    except BadInput as error:
        _fail(str(error), 2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(1)
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            sys.exit(130)  # A library has wrapped the Ctrl-C in an error of its own.
        if os.environ.get("RULEQA_DEBUG"):
            raise
        _drop_unwritten_output()
        _fail(_describe(error), 1)


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    if type(error).__module__.startswith("ruleqa."):
        return str(error)
    return f"{type(error).__name__}: {error} (set RULEQA_DEBUG=1 for the traceback)"


def _drop_unwritten_output() -> None:
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> NoReturn:
    screen.stderr().print(screen.plain(f"Error: {' '.join(message.split())}", "red"), soft_wrap=True)
    sys.exit(status)
