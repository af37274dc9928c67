"""Finds the messages in Python and TypeScript source, and each call whose message is not a literal.

Babel's extractors are not used. They pass over such a call in silence, and the one for JavaScript takes an apostrophe
in JSX for the start of a string, and loses the messages after it.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message

from tablehall._text import TYPED
from tablehall.locales.catalogue import BROWSER
from tablehall.locales.faults import as_forms

_CLIENT = Path("components/web/client/src")
_SKIPPED = {"node_modules", "static", "tests", "build"}
# What each function's leading arguments are.
_PYTHON = {"Text": ("one",), "Text.plural": ("one", "other"), "Text.in_context": ("context", "one")}
_TYPESCRIPT = {"t": ("one",), "tn": ("one", "other"), "tc": ("context", "one")}

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$]|\\.|\$(?!\{))*`"""
_ESCAPE = re.compile(r"\\(u\{\w+\}|u\w{4}|x\w{2}|.)")
_COMMENTS = r"(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*"
_ARGUMENT = re.compile(rf"{_COMMENTS}((?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*)\s*[,)]")
_CALL = re.compile(r"(?<![\w$'’])(?<!function )(?<![^.]\.)(t|tn|tc)\(")
_RENAMED = re.compile(r"import \{[^}]*\b(?:t|tn|tc) as |import \* as \w+ from \"[./\w]*/text\"")
_COMMENT_LINE = re.compile(r"\s*(?:#|//|\{?/\*+|\*(?=\s|/|$))(.*?)(?:\*?/\}?)?\s*")
_NOTHING_TO_TRANSLATE = re.compile(r"(?:\{[^{}]*\}|[\s,.()·/|+–-])*")
_HOW_TO_LIST = (
    "List what people type for this, with commas between. The first form is shown, and counts in a room, as does one "
    'that ends in "!". The others count only in a chat with the hall. See "Typed words" in docs/languages.md.'
)


class Use(NamedTuple):
    """One call in the source. `one` is None if its message is not a literal."""

    line: int
    one: str | None = None
    other: str | None = None
    context: str | None = None


def extract(root: Path, folders: Iterable[Path]) -> tuple[Catalog, list[str]]:
    """The messages in these folders under `root`, as a template, and what must be mended in the source.

    A message's place is only its folder, and the order is by place and then by English. So moving code changes little.
    """
    template, faults = Catalog(), []
    for file in sorted(file for folder in folders for file in _source_files(folder)):
        source, path = file.read_text(encoding="utf-8-sig"), file.relative_to(root)
        lines = source.split("\n")
        for use in in_python(source) if file.suffix == ".py" else in_typescript(source):
            fault = _add(template, use, _place(path), _comment_above(lines, use.line))
            faults += [f"{path.as_posix()}:{use.line}: {fault}"] if fault else []
    ordered = Catalog()
    for message in sorted(filter(_has_id, template), key=_order):
        message.locations.sort()
        ordered[message.id] = message
    return ordered, faults


def in_python(source: str) -> Iterator[Use]:
    for node in ast.walk(ast.parse(source)) if "Text" in source else ():
        if isinstance(node, ast.Call) and (roles := _PYTHON.get(_called(node.func))):
            given = [one.value if isinstance(one, ast.Constant) else None for one in node.args[: len(roles)]]
            yield _use(node.lineno, roles, [one for one in given if isinstance(one, str)])


def in_typescript(source: str) -> Iterator[Use]:
    """It needs no parser: whatever looks like a call, outside a line of comment, is a message or else a fault."""
    if renamed := _RENAMED.search(source):
        yield Use(source.count("\n", 0, renamed.start()) + 1)
    for call in _CALL.finditer(source):
        if _COMMENT_LINE.fullmatch(source[source.rfind("\n", 0, call.start()) + 1 : call.start()].split("*/")[-1]):
            continue
        roles, literals, end = _TYPESCRIPT[call[1]], list[str](), call.end()
        while len(literals) < len(roles) and (argument := _ARGUMENT.match(source, end)):
            literals.append("".join(map(_unquoted, re.findall(_STRING, argument[1]))))
            end = argument.end()
        yield _use(source.count("\n", 0, call.start()) + 1, roles, literals)


def _unquoted(literal: str) -> str:
    """The value of a string in TypeScript."""
    return _ESCAPE.sub(_unescaped, literal[1:-1])


def _unescaped(escape: re.Match[str]) -> str:
    if len(code := escape[1]) > 1:
        return chr(int(code[1:].strip("{}"), 16))
    return {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)


def _source_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_dir() and not (path.name in _SKIPPED or path.name.startswith(".")):
            yield from _source_files(path)
        elif path.suffix in (".py", ".ts", ".tsx"):
            yield path


def _called(function: ast.expr) -> str:
    match function:
        case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="tablehall"), attr=name):
            return name
        case ast.Attribute(value=ast.Name() | ast.Attribute() as owner, attr=name):
            return f"{_called(owner)}.{name}"
    return ""


def _use(line: int, roles: tuple[str, ...], literals: list[str]) -> Use:
    return Use(line, **dict(zip(roles, literals, strict=True))) if len(literals) == len(roles) else Use(line)


def _add(template: Catalog, use: Use, place: str, comment: str) -> str | None:
    """Adds a message to the template, or says why it cannot be."""
    if use.one is None:
        return "write the message as a literal, in a call by the function's own name"
    if _NOTHING_TO_TRANSLATE.fullmatch(use.one + (use.other or "")):
        return None
    id = use.one if use.other is None else (use.one, use.other)
    if (known := template.get(id, use.context)) and known.id != id:
        return f"{use.one!r} has another plural, or none, in {known.locations[0][0]}"
    comments = filter(None, (comment, _HOW_TO_LIST if (use.context or "").startswith(TYPED) else ""))
    message = template.add(id, locations=[(place, 0)], auto_comments=comments, context=use.context)
    message.flags.clear()
    return None


def _place(path: Path) -> str:
    """Such as "arbiter/commands" or "browser/poker"."""
    folder = Path(BROWSER, path.parent.relative_to(_CLIENT)) if path.is_relative_to(_CLIENT) else path.parent
    return "/".join(folder.parts[:2])


def _comment_above(lines: list[str], line: int) -> str:
    """What follows "Translators:" in a comment that ends just above a line, or on it, or just inside its bracket."""
    above: list[str] = []
    while line - len(above) > 1 and (comment := _COMMENT_LINE.fullmatch(lines[line - len(above) - 2])):
        above.insert(0, comment[1])
    inside = lines[line] if lines[line - 1].endswith("(") else ""
    for text in (" ".join(above), lines[line - 1], inside):
        if found := re.search(r"Translators:(.*?)(?:\*/|$)", text):
            return " ".join(found[1].split())
    return ""


def _has_id(message: Message) -> bool:
    return bool(message.id)


def _order(message: Message) -> tuple[str, str, str]:
    return min(message.locations)[0], message.context or "", as_forms(message.id)[0]
