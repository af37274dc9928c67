"""`tablehall replay`: has each file's game referee its records."""

from tablehall._record_files import AsJson, Files, report_on


def replay(files: Files, as_json: AsJson = False) -> None:
    """Referee recorded games by the rules of a live table."""
    report_on(files, lambda game, file: game.referee(file), as_json=as_json)
