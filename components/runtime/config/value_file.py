"""Reads a file that holds the value of one setting, which is usually a secret."""

from pathlib import Path

from tablehall import UsageError


def read_value(file: Path, called: str, *, is_optional: bool = False) -> str:
    """The file's text without its last line ends, or a `UsageError` that names the file only as `called`.

    The result is empty only for an optional file that does not exist.
    """
    try:
        text = file.read_text("utf-8-sig").rstrip("\r\n")
    except OSError as error:
        if is_optional and isinstance(error, FileNotFoundError | NotADirectoryError):
            return ""
        advice = "Run this as root, or let this user read it." if isinstance(error, PermissionError) else "Mend that."
        raise UsageError(f"cannot read {called}: {error.strerror}. {advice}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{called} is not UTF-8 text. Save it as UTF-8.") from None
    if not text:
        raise UsageError(f"{called} is empty. Write the value in it.")
    return text
