"""The arbiter: commands, the lobby, tables, clocks and their storage. It knows games only by the `Game` interface.

A *call* is one request from a player. A *note* is a message between the hall's components, which are *siblings*.
*Hall time* is the clock of all deadlines, and stands still while the hall cannot serve.

docs/architecture.md lists the packages, each of which imports only those below it, and follows one move through them.
"""
