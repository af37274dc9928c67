"""The rate limits on joins, changes of nick, messages and queries, for an account and for a whole remote server."""

from components.runtime.allowances import Allowance
from tablehall import Text

JOINS = Allowance.of("joins", Text.in_context("too many", "joins"), account=60, domain=3_000, seconds=60)
NICKS = Allowance.of("nicks", Text.in_context("too many", "changes of nickname"), account=10, domain=300, seconds=60)
MESSAGES = Allowance.of("messages", Text.in_context("too many", "messages"), account=100, domain=3_000, seconds=10)
QUERIES = Allowance.of("queries", Text.in_context("too many", "queries"), account=100, domain=3_000, seconds=10)
