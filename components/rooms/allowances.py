"""The rate limits on joins, changes of nick, messages and queries, for an account and for a whole remote server."""

from components.runtime.allowances import Allowance
from tablehall import Text

JOINS = Allowance.of("joins", Text("joins"), account=60, domain=3_000, seconds=60)
NICKS = Allowance.of("nicks", Text("changes of nickname"), account=10, domain=300, seconds=60)
MESSAGES = Allowance.of("messages", Text("messages"), account=100, domain=3_000, seconds=10)
QUERIES = Allowance.of("queries", Text("queries"), account=100, domain=3_000, seconds=10)
