"""The hall answers as each person last wrote, on all their devices."""

from tests.arbiter.encrypting import encrypting


async def test_an_encrypted_command_is_answered_in_kind(hall):
    ana = await encrypting(hall, "ana")
    assert "challenge" in await ana.says("help")
    assert "challenge" in await ana.says("help")
    assert (ana.in_the_clear, ana.unreadable) == ([], [])
