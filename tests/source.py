"""The project's own source as syntax trees, for the tests of rules that no import contract can state."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def nodes(*packages):
    """Every node of every module in these folders, each with its place, such as "arbiter/wiring.py:12"."""
    for package in packages:
        for path in sorted((ROOT / package).rglob("*.py")):
            if "node_modules" not in path.parts:
                yield from nodes_in(path.read_text(), path.relative_to(ROOT).as_posix())


def nodes_in(code, name="sample.py"):
    for node in ast.walk(ast.parse(code)):
        yield f"{name}:{getattr(node, 'lineno', 0)}", node


def called(node):
    """The name of the function or method that a node calls, with its owner's: "journal.speak". Else empty."""
    return (
        ".".join(ast.unparse(node.func).split(".")[-2:]).replace("._", ".").lstrip("_")
        if isinstance(node, ast.Call)
        else ""
    )
