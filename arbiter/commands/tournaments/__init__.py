"""Commands for playing in a tournament, and for holding one."""
