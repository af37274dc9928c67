"""`rules` and `contact`: what the club has written in its settings. Even someone who is shut out may read them."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.paging import lines
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.phrases.own_words import as_typed
from arbiter.table.terms import games_on_offer
from components.runtime.config.settings import Settings
from tablehall import Notice, Text


@dataclass(eq=False)
class RulesAndContact(Feature):
    settings: Settings

    @command("rules", Text("read the rules of this hall"), despite_ban=True, yields_to_games=True)
    def rules(self, call: Call) -> Notice:
        hall = self.settings.hall
        if hall.rules:
            heading = Text("The rules of {hall}:", hall=hall.title)
        else:
            heading = Text("{hall} has written no rules of its own.", hall=hall.title)
        contact = hall.contact and Text("Contact: {contact}", contact=hall.contact)
        advice = Text('Type "help {game}" for how to play a game.', game=as_typed(games_on_offer()[0]))
        return Notice.of("rules", lines(heading, hall.rules, contact, advice), hall=hall.title)

    @command("contact", Text("find out how to reach whoever runs this hall"), despite_ban=True, yields_to_games=True)
    def contact(self, call: Call) -> Notice:
        hall = self.settings.hall
        if hall.contact:
            text = Text("To reach whoever runs {hall}: {contact}", hall=hall.title, contact=hall.contact)
        else:
            text = Text("Whoever runs {hall} has given no contact.", hall=hall.title)
        return Notice.of("contact", text, hall=hall.title, contact=hall.contact)
