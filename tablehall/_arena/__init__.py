"""The arena: agents play any installed game against each other, with no network, the same way every time.

`plan` turns a request into sittings, each a run of deals played by fresh agents. `sitting` plays one, `scoreboard` adds
them up, and `report` writes the result. A sitting depends on nothing but the plan, so any of the `workers` may play it.
"""
