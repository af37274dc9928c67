"""What `tournament` and `help` teach about playing in a tournament and holding one."""

from arbiter.commands.paging import lines
from tablehall import Text

EXAMPLE = "tournament swiss 5 chess 5+3 called Friday Blitz"
OPTIONS = lines(
    Text("When: at 19:30, on friday at 19:30 Europe/Berlin, in 10 minutes, every friday at 19:30."),
    Text("Rounds: break 30 (seconds), rounds every 30 minutes, a round a week, rounds on my word."),
    Text("A knock-out: games 2 (in a match). A freezeout: levels 5 minutes, late entry 15 minutes."),
    Text("Also: rated, private, club NAME, up to 16 players, and last: called TEXT."),
)
GUIDE = lines(
    Text('To play, type "tournaments" and then "join ID". The hall seats you for each game.'),
    Text('"standings" shows how it stands, "pairings" the games of a round, and "withdraw" takes you out.'),
    Text('To hold one, type "{example}", let people join, and type "start".', example=EXAMPLE),
    Text("Formats: swiss ROUNDS, round-robin, double round-robin, knockout, arena MINUTES."),
    Text('With chips: "tournament freezeout 100 poker holdem", where 100 is the fee.'),
    OPTIONS,
    Text("Its organiser has: edit tournament, add bots, remove player, readmit player, correct result."),
    Text("And: pause tournament, resume tournament, end tournament, cancel tournament, stop series."),
)
