"""A component's side of XMPP: its connection, stanzas, notes to its siblings, and the standards that all support."""
