"""Trained tables and checkpoints on disk: a NumPy `.npz` of plain arrays, with a JSON header that has a version."""

import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from tablehall import Json, Refusal

SHIPPED = Path(__file__).with_name("trained")
VERSION = 1
"""The files' version.

Raise it when the arrays, the betting tree, the win rates or the features change their meaning.
"""

Arrays = dict[str, NDArray[Any]]


class TrainedTable(NamedTuple):
    header: Json
    arrays: Arrays


def write_table(path: Path, table: TrainedTable, *, compress: bool = True) -> None:
    """Writes a table through a temporary file, so that an interruption leaves the old one whole."""
    header = np.frombuffer(json.dumps({**table.header, "version": VERSION}).encode(), np.uint8)
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, allow_pickle=False, header=header, **table.arrays)
    partial.replace(path)


def read_table(path: Path, agent: str) -> TrainedTable:
    """Reads a table. Raises `Refusal` if it is missing, damaged, of another version or for another agent."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        header = json.loads(arrays.pop("header").tobytes())
        version, owner = header["version"], header["agent"]
    except OSError as error:
        raise Refusal("not-found", f"{path} cannot be read: {error.strerror}.") from error
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise Refusal("malformed", f"{path} is damaged, or is not a table. Remove it and train again.") from error
    if version != VERSION:
        raise Refusal("malformed", f"{path} has version {version}, not {VERSION}. Remove it and train again.")
    if owner != agent:
        raise Refusal("malformed", f"{path} was trained for {owner}, not for {agent}. Name it after {owner}.")
    return TrainedTable(header, arrays)
