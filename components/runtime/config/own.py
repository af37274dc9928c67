"""The club's own settings: those that may change while the hall runs."""

import re
import unicodedata
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from components.runtime.config.section import Domain, Section, account
from components.runtime.zones import UTC, find_zone
from tablehall import locales

Right = Literal["enter", "play", "talk"]
RIGHTS: tuple[Right, ...] = get_args(Right)

PRODUCT = "Tablehall"
LONGEST_NAME, LONGEST_WELCOME, LONGEST_RULES, LONGEST_CONTACT = 60, 500, 4000, 300
_NEVER_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def _text(text: str, *, longest: int, one_line: bool = False) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()) if one_line else text.strip())
    if found := _NEVER_IN_XML.search(text):
        raise ValueError(f"remove the control character U+{ord(found[0]):04X}")
    if len(text) > longest:
        raise ValueError(f"shorten it from {len(text):,} characters to {longest:,} or fewer")
    return text


def _admin(text: str, info: ValidationInfo) -> str:
    """An administrator's account. A bare name means the account on the hall's domain."""
    text, domain = text.strip(), info.data.get("domain", "localhost")  # A wrong domain is a fault of its own.
    try:
        return account(text if "@" in text else f"{text}@{domain}")
    except ValueError:
        raise ValueError('write each as a name or an account, such as ["ada", "bert@example.org"]') from None


def _zone(text: str) -> str:
    if (zone := find_zone(text or UTC)) is None:
        raise ValueError('write the name of a time zone, such as "Europe/Berlin"')
    return zone


def _language(text: str) -> str:
    if (code := locales.matching(text or locales.ENGLISH)) is None:
        raise ValueError("write one of " + ", ".join(f'"{code}"' for code in locales.codes()))
    return code


class Hall(Section):
    """`[hall]`: what the hall says about itself. Each text is plain, and empty if the club has not set it."""

    name: Annotated[str, AfterValidator(partial(_text, longest=LONGEST_NAME, one_line=True))] = ""
    welcome: Annotated[str, AfterValidator(partial(_text, longest=LONGEST_WELCOME))] = ""
    rules: Annotated[str, AfterValidator(partial(_text, longest=LONGEST_RULES))] = ""
    contact: Annotated[str, AfterValidator(partial(_text, longest=LONGEST_CONTACT))] = ""
    logo: Annotated[Path | None, BeforeValidator(lambda file: None if file == "" else file)] = None
    zone: Annotated[str, AfterValidator(_zone)] = UTC
    language: Annotated[str, AfterValidator(_language)] = locales.ENGLISH

    @property
    def title(self) -> str:
        """The club's name for the hall, or else the product's."""
        return self.name or PRODUCT

    def beside(self, folder: Path) -> Self:
        """The same, with a relative path to the logo resolved against the folder."""
        return self.model_copy(update={"logo": self.logo and folder / self.logo})


class Members(Section):
    """`[members]`: who may make an account, and the data folder of the Prosody on which the hall may make it."""

    signup: Literal["invitation", "open", "off"] = "invitation"
    accounts: Path | None = None


class Guests(Section):
    """`[guests]`: what people without an account may do. One who may not enter may do nothing."""

    enter: bool = True
    play: bool = True
    talk: bool = True

    @property
    def rights(self) -> tuple[Right, ...]:
        return tuple(right for right in RIGHTS if self.enter and getattr(self, right))


class Review(Section):
    """`[review]`: whether rated games are reviewed although nobody has asked, which is what fair play draws on."""

    rated_games: bool = True


class OwnSettings(Section):
    """The settings that the club changes while the hall runs, and the domain on which its bare names are accounts."""

    domain: Domain
    admins: tuple[Annotated[str, AfterValidator(_admin)], ...] = ()
    hall: Hall = Hall()
    members: Members = Members()
    guests: Guests = Guests()
    review: Review = Review()


OWN_KEYS = ("admins", "hall", "members", "guests", "review")
