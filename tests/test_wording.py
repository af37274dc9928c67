"""Text is not data: no code goes by the wording of a text or a title, and all that the hall says can be translated."""

import ast

import pytest

from tests.source import called, nodes, nodes_in

WORDED = {"text", "title", "subject"}
SEARCHES = {"startswith", "endswith", "partition", "rpartition", "split", "find", "index", "count", "removeprefix"}
PATTERNS = {"search", "match", "fullmatch", "findall", "sub"}
# These are what a player typed, which is data, or XML elements' content.
TYPED = {"message_text.text", "child.text"}


def is_worded(node):
    if isinstance(node, ast.Subscript):
        return isinstance(node.slice, ast.Constant) and node.slice.value in WORDED
    return isinstance(node, ast.Attribute) and node.attr in WORDED and ast.unparse(node) not in TYPED


def goes_by_wording(node):
    """Whether a node compares, searches or matches a text or a title."""
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            return False
        case ast.Compare():
            return any(map(is_worded, [node.left, *node.comparators]))
        case ast.Call(func=ast.Attribute(attr=method, value=owner)):
            return (method in SEARCHES and is_worded(owner)) or (method in PATTERNS and any(map(is_worded, node.args)))
        case ast.Match():
            return is_worded(node.subject)
    return False


def says_plain_english(node):
    """Whether a node makes a refusal or a notice of a literal or an f-string, or a `Text` of an f-string."""
    if called(node) in ("Refusal", "CodedRefusal", "Notice", "Notice.of"):
        words = node.args[2 if called(node) == "CodedRefusal" else 1 :][:1]
        return any(isinstance(one, ast.Constant | ast.JoinedStr) for one in words)
    return called(node) == "Text" and isinstance(node.args[0], ast.JoinedStr)


def test_no_code_of_the_hall_the_games_or_the_bots_branches_on_wording():
    source = nodes("arbiter", "components", "login", "games", "tablehall/bot", "tablehall/wire", "examples")
    assert [place for place, node in source if goes_by_wording(node)] == []


def test_every_refusal_and_notice_of_the_arbiter_is_a_text():
    assert [place for place, node in nodes("arbiter") if says_plain_english(node)] == []


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (goes_by_wording, "refusal.text == banned().text"),
        (goes_by_wording, "refusal.text in (moving().text, away().text)"),
        (goes_by_wording, "refusal.text.partition('.')"),
        (goes_by_wording, "CLOCK.search(view['title'])"),
        (says_plain_english, "Refusal('illegal', 'No.')"),
        (says_plain_english, "Notice.of('gone', f'{name} has left.')"),
        (says_plain_english, "Text(f'{name} has left.')"),
    ],
)
def test_the_rules_catch_what_they_are_for(rule, code):
    assert any(rule(node) for _, node in nodes_in(code))
