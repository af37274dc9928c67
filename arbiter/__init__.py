"""The arbiter: commands, the lobby, tables, clocks and their storage. It knows games only by the `Game` interface.

A *call* is one request from a player. A *note* is a message between the hall's components, which are *siblings*.
*Hall time* is the clock of all deadlines, and stands still while the hall cannot serve.

Each package imports only those that follow it:

    inbound    what arrives: stanzas and notes become calls
    commands   what people can type, a module for each topic
    cluster    failover, and all else that several arbiters need
    hall       start-up and recovery, presence, and the call
    lobby      challenges, seeks, bans, and giving people seats
    live       the tables in memory: changes, timers and updates
    players    profiles, ratings, wallets and personal data
    outbound   what leaves: routes, rendering, and notes to siblings
    store      the journal, hall time, the lease and the rows
    table      a table's own rules, with no I/O
    feature    what each part can bring to the hall
"""
