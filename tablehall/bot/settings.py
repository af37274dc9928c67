"""The settings of `tablehall bot`: those of its file, and over them its flags."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from tablehall._failure import UsageError
from tablehall.toml_file import TomlFile, faults, name_of

LONGEST_LINE = 200

_Several = Annotated[
    tuple[str, ...], Field(strict=False), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
_Line = Annotated[str, Field(max_length=LONGEST_LINE)]


class Settings(BaseModel):
    """A bot's settings. Each has the name of its flag or argument."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)

    game: _Several = ()
    agent: str | None = None
    account: str | None = None
    hall: str | None = None
    server: str | None = None
    password: str | None = Field(None, repr=False)
    password_file: str | None = None
    seek: str | None = None
    challenge: _Several = ()
    join: _Several = ()
    opponent: _Several = ()
    rated: bool | None = None
    speed: _Several = ()
    max_games: int = Field(4, ge=1)
    variant: _Several = ()
    time_limit: float | None = Field(None, gt=0)
    greeting: _Line = ""
    goodbye: _Line = ""
    resign_at: float | None = Field(None, gt=0)
    save: str | None = None


class Sources:
    """The `settings` that a file and the flags give together, and where each came from."""

    def __init__(self, path: Path | None, flags: Mapping[str, object]) -> None:
        """`flags` has None for each that was not given. Raises a `UsageError` that names each wrong setting."""
        self._path = path
        self._flags = {key: value for key, value in flags.items() if value is not None}
        try:
            self._file = TomlFile(path) if path else None
        except OSError as error:
            raise UsageError(f"cannot read {path} ({error.strerror}). Give --config a TOML file.") from None
        written = self._file.written if self._file else {}
        try:
            Settings.model_validate(written)
        except ValidationError as error:
            raise UsageError(f"{path}: {faults(error, self._file, Settings.model_fields, {})}.") from None
        try:
            self.settings = Settings.model_validate(written | self._flags)
        except ValidationError as error:
            names: dict[tuple[str, ...], str] = {(key,): f"--{key.replace('_', '-')}" for key in self._flags}
            raise UsageError(f"{faults(error, None, (), names)}.") from None

    def is_flag(self, key: str) -> bool:
        return key in self._flags

    def path(self, key: str, name: str) -> Path:
        """A path that a setting gives. One in the file counts from the file's folder."""
        folder = self._path.parent if self._path and not self.is_flag(key) else Path()
        return folder / Path(name).expanduser()

    @contextmanager
    def checking(self, key: str) -> Iterator[None]:
        """Adds the line and the key to a `UsageError`, if the file gave this setting."""
        try:
            yield
        except UsageError as error:
            if self._file and key in self._file.written and not self.is_flag(key):
                raise UsageError(f"{self._path}: {name_of((key,), self._file)}: {error}") from None
            raise
