"""The one folder that ruleqa writes in."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def home() -> Path:
    chosen = os.environ.get("RULEQA_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("ruleqa", appauthor=False)
