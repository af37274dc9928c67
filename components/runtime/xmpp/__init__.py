"""A component's side of XMPP: its connection, stanzas, notes to other components, and the XEPs that they share."""
