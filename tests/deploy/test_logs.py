"""Log lines, plain and JSON."""

import json
import logging

import pytest

from deploy.logs import LogFormatter

HOLE = "AsKd"


def line(message, *values, as_json=True, logger="arbiter.inbound.dispatcher", error=None):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, message, values, error and (type(error), error, None))
    return LogFormatter("arbiter", ["swordfish"], as_json).format(record)


def misdeal():
    try:
        try:
            raise KeyError(HOLE)
        except KeyError as error:
            raise ValueError(f"{HOLE} is dealt twice") from error
    except ValueError as error:
        return error


def test_an_event_is_one_line_of_json_whatever_it_quotes():
    written = line("From %s.", 'a"\n\u2028b', error=misdeal())
    event = json.loads(written)
    assert written.splitlines() == [written]
    assert (event["level"], event["component"], event["message"]) == ("error", "arbiter", 'From a"\n\u2028b.')
    assert event["time"].endswith("+00:00")


@pytest.mark.parametrize("as_json", [False, True])
def test_a_fault_is_told_by_its_types_and_places_with_no_card_or_secret(as_json):
    written = line("Failed with %s.", "swordfish", as_json=as_json, error=misdeal())
    assert all(words in written for words in ("Failed with [secret].", "Traceback", "KeyError", "in misdeal"))
    assert HOLE not in written


def test_the_event_loop_does_not_quote_arguments():
    written = line(f"Exception in callback deal('{HOLE}')\nhandle: <Handle>", logger="asyncio")
    assert json.loads(written)["message"] == "Exception in callback deal"


def test_a_module_that_cannot_be_imported_is_named():
    error = ModuleNotFoundError(HOLE, name="tablehall_nim")
    assert line("Stopped.", as_json=False, error=error).endswith("ModuleNotFoundError: tablehall_nim")
