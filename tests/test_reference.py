"""What is public is frozen, so the manual must name exactly what the code offers, and its links must lead somewhere."""

import dataclasses
import inspect
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import get_args
from unittest.mock import Mock

import pytest
import typer
from pydantic import BaseModel

import tablehall
from components.runtime import metrics
from components.runtime.config.settings import Settings
from components.web.service import application
from deploy.front.routes import HOST_META
from deploy.reach import WEBSOCKET_PATH
from tablehall._kit.step_loader import load_steps
from tests.arbiter.vocabulary import ADMIN_VOCABULARY

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ENTRY_POINTS = distribution("tablehall").entry_points
# Some attributes exist only on an instance.
SAMPLES = {
    tablehall.Agent: lambda: tablehall.load_agent("chess", "random"),
    tablehall.Client: lambda: tablehall.Client("guest.test", hall="test"),
    tablehall.Refusal: lambda: tablehall.Refusal("illegal", "No."),
    tablehall.Stack: lambda: tablehall.Stack(print),
}


def section(title, page="reference"):
    return (ROOT / f"docs/{page}.md").read_text().split(f"\n## {title}\n")[1].split("\n## ")[0]


def rows(text):
    """For each row of the tables in a text, the code in each cell."""
    found = [[re.findall(r"`(.+?)`", cell) for cell in line.split("|")[1:-1]] for line in text.splitlines()]
    return [row for row in found if row and row[0]]


def call(name, function):
    """A function as its caller must know it: the parameters, and which of them may be left out."""
    parameters = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in inspect.signature(function).parameters.values()
        if one.name not in ("self", "cls")
    ]
    return name + str(inspect.Signature(parameters)).replace("=Ellipsis", "=…")


def describe(name):
    """A public name's heading, and its members."""
    thing = getattr(tablehall, name)
    if not inspect.isclass(thing):
        return call(name, thing) if inspect.isfunction(inspect.unwrap(thing)) else name, []
    made = "__init__" in vars(thing) and thing not in (tablehall.ScriptedBot, tablehall.Episode)
    fields = {field.name for field in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
    names = [*inspect.get_annotations(thing), *vars(thing), *(vars(SAMPLES[thing]()) if thing in SAMPLES else ())]
    members = [
        call(one, member) if inspect.isroutine(member := getattr(thing, one, None)) else one
        for one in dict.fromkeys(names)
        if not one.startswith("_") and one not in fields
    ]
    return call(name, thing.__init__) if made else name, members


def flags(words, command):
    if hasattr(command, "commands"):
        return {
            key: value for name, one in command.commands.items() for key, value in flags(f"{words} {name}", one).items()
        }
    return {words: {flag for one in command.params for flag in one.opts + one.secondary_opts if flag.startswith("-")}}


def settings(model, prefix=""):
    for name, field in model.model_fields.items():
        kinds = [kind for kind in (field.annotation, *get_args(field.annotation)) if isinstance(kind, type)]
        inner = next((kind for kind in kinds if issubclass(kind, BaseModel)), None)
        yield from settings(inner, f"{name}.") if inner else [prefix + name]


def test_the_library_is_what_the_manual_names():
    named = {row[0][0]: set(row[1]) for row in rows(section("Python"))}
    assert {heading: set(members) for heading, members in map(describe, tablehall.__all__)} == named


def test_the_commands_and_their_flags_are_what_the_manual_names():
    found = {}
    for point in ENTRY_POINTS.select(group="tablehall.commands"):
        if isinstance(app := point.load(), typer.Typer):
            found |= flags(point.name, typer.main.get_group(app))
        else:
            (app := typer.Typer(add_completion=False)).command()(point.load())
            found |= flags(point.name, typer.main.get_command(app))
    assert found == {re.sub(" [A-Z].*", "", row[0][0]): set(row[1]) for row in rows(section("Commands"))[1:]}


def test_the_settings_are_what_the_manual_names():
    assert set(settings(Settings)) == {name for row in rows(section("Settings")) for name in row[0]}


def test_the_routes_are_what_the_manual_names():
    hall = Settings.model_validate({"domain": "hall.test", "xmpp": {"secret": "secret"}})
    paths = {resource.canonical for resource in application(hall, database=Mock(url="sqlite://")).router.resources()}
    public = {path for path in paths if not path.startswith(("/account/", "/archive/", "/static/", "/pictures/"))}
    found = {re.sub(r"{(\w+)}", lambda part: part[1].upper(), path) for path in public}
    assert found | {WEBSOCKET_PATH, *HOST_META} == {path for row in rows(section("HTTP")) for path in row[0]}


def test_the_plug_ins_are_what_the_manual_names():
    groups = ENTRY_POINTS.groups - {"console_scripts", "tablehall.adapters", "tablehall.commands"}
    found = {group: ENTRY_POINTS.select(group=group).names for group in groups}
    assert found == {row[0][0]: set(row[1]) for row in rows(section("Plug-ins"))}


def test_the_metrics_are_what_the_manual_names():
    levels = {level: 0 for level in vars(metrics).values() if isinstance(level, metrics.Level)}
    found = {"tablehall_up", *re.findall(r"# TYPE (tablehall_\w+)", metrics.figures(levels))}
    named = {name for row in rows(section("Metrics", "operating")) for name in row[0]}
    assert found == {name for name in named if name.startswith("tablehall_")}


def test_the_script_steps_are_what_the_manual_names():
    named = section("Script steps").split("```")[1].splitlines()[1:]
    assert {snippet.pattern for snippet in load_steps()} == set(filter(None, named))


def test_the_chat_commands_are_what_the_manual_names():
    everyones = re.findall(r"^\| Words \|.*?\n\n", section("Commands", "protocol"), re.MULTILINE | re.DOTALL)
    found = rows("".join(everyones)) + rows(section("Administrators", "moderation"))
    found += rows(section("Administrators' commands", "members"))
    named = {re.sub(r" [\[A-Z].*", "", words) for row in found for words in row[0]} - {"e4", "g1f3", "call", "raise 18"}
    assert {name for command in ADMIN_VOCABULARY.commands for name in (command.name, *command.aliases)} == named


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    def leads_somewhere(path, anchor):
        if not (target := page.parent / path if path else page).exists():
            return False
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else ()
        return not anchor or anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]

    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(*link)] == []
