"""The house's no-limit hold'em player, which needs no extra.

`agent` follows a hand with a `reading` of everyone's `ranges` over the `holdings` of each street. `strategy` says what
its whole range does, and `opponent` what the others' actions mean.
"""
