"""The lobby puts a player's words into English, and the shard that has the board decides what a letter means."""

from tests.typed_languages import FRENCH


async def test_a_letter_with_two_meanings_is_asked_about_by_the_shard(hall):
    hall.languages["ana@example.net"] = FRENCH
    ana, ben = await hall.pair("chess 5+3 white from 7k/8/8/8/8/8/R7/4K3 w - - 0 1")
    assert "e1e2 for the king on e1" in await ana.says("Re2")
    assert "You could play Rd1" in await ana.says("Rh5")
    assert "1. Te2" in await ana.says("Te2")
    assert "1. Re2" in ben.read
    assert await ana.says("moves") == "1. Te2"
