"""The browser has buttons, so what it shows of a refusal or a notice never says what to type: that is advice."""

import ast
import re

import pytest

from tests.source import ROOT, called

SAYS_TO_TYPE = re.compile(r'\b(type |reply ")', re.IGNORECASE)
SPEAKERS = ("arbiter", "games", "components/rooms", "components/runtime")
REFUSALS = ("Refusal", "CodedRefusal")
SESSION = (ROOT / "components/web/client/src/hall/session.ts").read_text()
SHOWN_KINDS = re.findall(r'"(\w+)"', re.search(r"const TOLD = \[(.*?)\]", SESSION, re.DOTALL)[1])
EXEMPT = (
    "games/chess/moves.py",  # In the browser too, it answers a move that was typed.
    "games/poker/hand.py",  # The table makes advice of a refusal to act ahead.
)


def is_shown(call):
    kind = call.args[0].value if call.args and isinstance(call.args[0], ast.Constant) else None
    return called(call) in REFUSALS or (called(call) in ("Notice", "Notice.of") and kind in SHOWN_KINDS)


def meanings(name, scope, module):
    """What a name may stand for: what is assigned to it, passed for it, or returned by the function of that name."""
    for node in (*ast.walk(scope), *module.body):
        if isinstance(node, ast.Assign) and name in [getattr(one, "id", None) for one in node.targets]:
            yield node.value
        if isinstance(node, ast.FunctionDef) and node.name == name:
            yield from (one.value for one in ast.walk(node) if isinstance(one, ast.Return) and one.value)
    if name in (parameters := [one.arg for one in scope.args.args]):
        for call in ast.walk(module):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) == scope.name:
                yield from call.args[parameters.index(name) :][:1]


def literals(node, scope, module, seen):
    """The strings that may be in the brief of the text that an expression makes."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "with_advice":
        yield from literals(node.func.value, scope, module, seen)
    elif isinstance(node, ast.Name):
        for meaning in meanings(node.id, scope, module) if node.id not in seen else ():
            yield from literals(meaning, scope, module, {*seen, node.id})
    else:
        for part in ast.iter_child_nodes(node):
            yield from literals(part, scope, module, seen)


def orders_to_type(module):
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    innermost = {node: scope for scope in functions for node in ast.walk(scope) if called(node) and is_shown(node)}
    texts = (text for node, scope in innermost.items() for text in literals(node, scope, module, ()))
    return set(filter(SAYS_TO_TYPE.search, texts))


def test_no_brief_that_the_browser_shows_says_to_type():
    paths = [path for package in SPEAKERS for path in (ROOT / package).rglob("*.py")]
    sources = {path.relative_to(ROOT).as_posix(): path.read_text() for path in paths}
    modules = [(place, ast.parse(code)) for place, code in sources.items() if SAYS_TO_TYPE.search(code)]
    found = [(place, text) for place, node in modules for text in orders_to_type(node)]
    assert "\n".join(f"{place} {text}" for place, text in found if not place.startswith(EXEMPT)) == ""


@pytest.mark.parametrize(
    ("code", "is_caught"),
    [
        ("def f(): raise Refusal('illegal', Text('No. Type help.'))", True),
        ("def f(): raise Refusal('illegal', Text('No.').with_advice(Text('Type help.')))", False),
        ("NO = Text('Or type help.')\ndef f(): return Notice.of('expired', NO)", True),
        ("def no(why): return Refusal('illegal', why)\ndef f(): raise no(Text('Type help.'))", True),
        ("def f(): return Notice.of('help', Text('Type help.'))", False),
    ],
)
def test_the_rule_catches_what_it_is_for(code, is_caught):
    assert bool(orders_to_type(ast.parse(code))) == is_caught
