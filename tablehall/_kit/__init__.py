"""The testers' kit: scripts in Gherkin, the bots that run them, and swarms of such bots.

`script` parses a script, and `step_matcher` finds for each line one of the `snippets`. A `swarm_bot` runs those, with a
`client` for its connection and a `stack` of dispatchers for its events. `swarm` runs many bots in several processes.
"""
