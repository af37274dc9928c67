"""Keeps a project's .po files in step with its source: starts one, updates one, and says what is amiss in one."""

from dataclasses import dataclass
from difflib import get_close_matches
from gettext import c2py
from io import BytesIO
from pathlib import Path
from typing import Self

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, write_po

from tablehall._failure import Failure, UsageError
from tablehall.locales import ENGLISH, FOLDER
from tablehall.locales.catalogue import Key, is_in_browser, key_of, read_file
from tablehall.locales.extraction import extract
from tablehall.locales.faults import as_forms, fault_in

_PACKAGES = ("arbiter", "components", "games", "login", "tablehall")


@dataclass(frozen=True)
class Project:
    name: str
    folder: Path
    """Where its .po files are."""
    template: Catalog
    source_faults: list[str]

    @classmethod
    def of_hall(cls) -> Self:
        root = FOLDER.parent.parent
        if not (root / "components/web/client/src").is_dir():
            raise UsageError("The hall's own catalogues are kept in a copy of its source. For a game, give --package.")
        return cls("Tablehall", FOLDER, *extract(root, [root / package for package in _PACKAGES]))

    @classmethod
    def of_package(cls, package: Path) -> Self:
        if not ((package := package.resolve()) / "__init__.py").is_file():
            raise UsageError(f"{package} has no __init__.py. Name the folder of the game's Python package.")
        try:
            return cls(package.name, package / "locales", *extract(package.parent, [package]))
        except (SyntaxError, UnicodeError) as error:
            raise Failure(f"A file in {package} cannot be read as source: {error}") from error

    @property
    def files(self) -> list[Path]:
        return sorted(self.folder.glob("[!.]*.po"))

    def file_for(self, code: str) -> Path:
        """A language's file, which need not exist yet."""
        if (name := str(_locale(code)).replace("_", "-")) == ENGLISH:
            raise UsageError("The messages are in English already. Give the code of another language.")
        return self.folder / f"{name}.po"

    def update(self, file: Path) -> None:
        """Starts a file, or adds new messages and drops old ones. One that was reworded is kept, marked `fuzzy`."""
        catalog = _read(file) if file.exists() else self._new_catalog(_locale(file.stem))
        old = {key_of(message): message for message in catalog if message.id}
        wanted = {key_of(message): message for message in self.template if message.id}
        gone = {key: message for key, message in old.items() if key not in wanted and any(as_forms(message.string))}
        for message in old.values():
            catalog.delete(message.id, message.context)
        for key, message in wanted.items():
            entry = catalog.add(message.id, None, message.locations, (), message.auto_comments, context=message.context)
            entry.flags.clear()
            if known := old.get(key) or _reworded(key, gone):
                entry.string, entry.user_comments = known.string, known.user_comments
                entry.flags |= {"fuzzy"} if known.fuzzy or key not in old else set()
            elif entry.pluralizable:
                entry.string = ("",) * catalog.num_plurals
        self.folder.mkdir(exist_ok=True)
        _write(file, catalog)

    def _new_catalog(self, locale: Locale) -> Catalog:
        name = locale.display_name or str(locale)
        catalog = Catalog(
            locale,
            header_comment=f"# {self.name} in {locale.english_name}. Say here who or what has translated it.",
            project=self.name,
            version="1",
            msgid_bugs_address="-",
            last_translator="-",
            language_team=name[0].upper() + name[1:],
            fuzzy=False,
        )
        catalog.revision_date = catalog.creation_date
        return catalog

    def faults(self, file: Path) -> list[str]:
        """Each message that is missing, fuzzy, obsolete or wrongly translated, with what is wrong."""
        catalog = _read(file)
        found = {key_of(message): message for message in catalog if message.id}
        faults = [(message, "it is obsolete") for message in catalog.obsolete.values()]
        for wanted in filter(lambda message: message.id, self.template):
            if (message := found.pop(key_of(wanted), None)) is None:
                faults.append((wanted, "it is missing"))
            elif message.fuzzy:
                faults.append((wanted, "it is marked fuzzy"))
            elif message.id != wanted.id or is_in_browser(message) != is_in_browser(wanted):
                faults.append((wanted, "its entry is out of date"))
            elif fault := fault_in(message, catalog.num_plurals):
                faults.append((wanted, fault))
        faults += [(message, "it is obsolete") for message in found.values()]
        named = [(key_of(message)[1], fault) for message, fault in faults]
        if not _has_sound_plural_rule(catalog):
            named.append(("the header", f"its Plural-Forms do not give each of {catalog.num_plurals} forms"))
        return [f"{file.name}: {english!r}: {fault}" for english, fault in named]


def _locale(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise UsageError(f'"{code}" is not the code of a language. Give one such as "it" or "pt-BR".') from None


def _has_sound_plural_rule(catalog: Catalog) -> bool:
    try:
        return {*map(c2py(catalog.plural_expr), (*range(200), 10**6))} == {*range(catalog.num_plurals)}
    except (ArithmeticError, ValueError):
        return False


def _reworded(key: Key, gone: dict[Key, Message]) -> Message | None:
    """The message that has gone from the source and is most like this new one, if any is like it."""
    _, english, is_plural = key
    candidates = {old: message for (_, old, was_plural), message in gone.items() if was_plural == is_plural}
    return next((candidates[match] for match in get_close_matches(english, candidates, 1, 0.75)), None)


def _read(file: Path) -> Catalog:
    try:
        return read_file(file)
    except OSError as error:
        raise Failure(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise Failure(f"{file} is not in UTF-8. Save it as that.") from None
    except (PoFileError, ValueError) as error:
        raise Failure(f"{file} is not a sound .po file: {error}") from error


def _write(file: Path, catalog: Catalog) -> None:
    write_po(content := BytesIO(), catalog, width=0, ignore_obsolete=True, include_lineno=False)
    file.write_bytes(content.getvalue().rstrip() + b"\n")
