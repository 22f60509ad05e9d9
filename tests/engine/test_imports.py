"""The engine stands on the standard library alone."""

import ast
import sys
from pathlib import Path

import ruleqa.engine


def test_the_engine_imports_nothing_else_of_the_project_and_no_library():
    imported = set()
    for path in Path(ruleqa.engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    outside = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert "ruleqa.engine.table" in outside
    assert {name for name in outside if name.split(".")[:2] != ["ruleqa", "engine"]} == set()
