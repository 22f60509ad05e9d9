"""Starts the command line."""

import sys


def main() -> None:
    try:
        from ruleqa.cli import app
    except KeyboardInterrupt:  # Its own handling of Ctrl-C has not loaded yet.
        sys.exit(130)
    app.main()


if __name__ == "__main__":
    main()
