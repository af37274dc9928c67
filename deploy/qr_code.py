"""A QR code for a terminal."""

from io import StringIO

import segno

# segno draws the light modules. Themes change a terminal's first 16 colours, and leave this white and black alone.
_WHITE_ON_BLACK, _RESET = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


def qr_code(text: str, encoding: str) -> str:
    """Lines that scan on a dark terminal and on a light one. Empty if the terminal's encoding has no half blocks."""
    segno.make_qr(text).terminal(drawing := StringIO(), compact=True)
    try:
        drawing.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return ""
    return "".join(f"  {_WHITE_ON_BLACK}{line}{_RESET}\n" for line in drawing.getvalue().splitlines())
