"""What the sections of the settings are built from."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from tablehall.wire import address


def _domain(text: str) -> str:
    if not (normal := address.normalise(text)) or normal != address.domain(normal):
        raise ValueError('write a domain, such as "example.org"')
    return normal


def account(text: str) -> str:
    """An account's address in its normal form. Raises `ValueError` for any other text."""
    if not (normal := address.normalise(text)) or not address.local(normal) or address.resource(normal):
        raise ValueError('write an account, such as "ada@example.org"')
    return normal


Domain = Annotated[str, AfterValidator(_domain)]
Account = Annotated[str, AfterValidator(account)]


class Section(BaseModel):
    """A table of the settings file. It cannot be assigned to, and refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True)
