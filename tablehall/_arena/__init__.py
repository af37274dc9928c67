"""The arena: agents play any installed game against each other, with no network, the same way every time.

`plan` turns a request into sittings, `sitting` plays one, `scoreboard` adds them up, and `report` writes the result.
A sitting depends on nothing but the plan, so any process may play it.
"""
