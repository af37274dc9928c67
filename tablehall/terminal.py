"""Makes text from a file or a server safe to print."""


def printable(text: str) -> str:
    """The text with a space for each unprintable character, so that it cannot send commands to the terminal."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)
