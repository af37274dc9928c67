"""A report and a ban, through real servers and rooms."""

from tests.lab.hall import ADMIN
from tests.lab.person import LOBBY


async def test_a_report_from_a_room_waits_for_an_administrator_on_another_server(lab, ana):
    eve = await lab.person("eve")
    await ana.joins(LOBBY)
    await eve.joins(LOBBY, "Big Troll")
    eve.says("you all stink", to=LOBBY)
    await ana.hears("stink")
    ana.says("report Big Troll insults us", to=LOBBY)
    await ana.hears("Your report is with the administrators")

    referee = await lab.device(f"{ADMIN}/desk")
    referee.announces()
    await referee.hears("1 report is open")  # Their server keeps no messages.
    eve.says(f"report {ana.name} tells tales")
    await referee.hears(eve.bare, "tells tales")
    first = (await referee.commands("reports")).data["reports"][-1]
    assert "you all stink" in (await referee.commands(f"read report {first['id']}")).text
    await referee.commands("ban Big Troll 1h insults")
    await eve.hears("You are banned", "insults")
    assert "insults us" not in eve.transcript
