"""Saving a bot's games, with the test in the client's place."""

from tablehall import Notice, Refusal, State
from tablehall.bot.archive import Archive

DEALT = State("t1", "", "", "poker", 1, "playing", 0, (), {"outcome": {"scores": [1, -1]}})


class Hall:
    """Exports its `hands`, two to a page."""

    def __init__(self):
        self.hands, self.asked, self.refusals = "", [], []

    async def command(self, words):
        if self.refusals:
            raise Refusal(self.refusals.pop(), "No.")
        self.asked.append(page := int(words.split()[2]))
        if not (record := self.hands[2 * page - 2 : 2 * page]):
            raise Refusal("not-found", "No more.")
        return Notice.of("export", "", record=record, more=len(self.hands) > 2 * page)


async def test_a_file_grows_by_its_new_pages_alone_and_is_made_whole_if_it_has_gone(tmp_path):
    archive, file = Archive(hall := Hall(), tmp_path), tmp_path / "t1.phhs"

    async def deals(hands):
        hall.hands, hall.asked = hands, []
        archive.note(DEALT)
        await archive.flush(5)
        return [path.read_text() for path in tmp_path.iterdir()], hall.asked

    assert await deals("") == ([], [1])
    assert await deals("äbc") == (["äbc"], [1, 2])
    hall.refusals = ["limited"]
    assert await deals("äbcde") == (["äbcde"], [2, 3])
    file.unlink()
    assert await deals("äbcdef") == (["äbcdef"], [1, 2, 3])


async def test_a_game_that_cannot_be_saved_is_logged(tmp_path, caplog):
    archive = Archive(hall := Hall(), tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    hall.hands = "a"
    archive.note(DEALT)
    await archive.flush(5)
    assert "Cannot save" in caplog.text
