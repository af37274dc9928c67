"""How often an account, and all the accounts of another server together, may join, change nick and write."""

from components.runtime.allowances import Allowance
from tablehall import Text

JOINS = Allowance.of("joins", Text("joins"), account=60, domain=3_000, seconds=60)
NICKS = Allowance.of("nicks", Text("changes of nickname"), account=10, domain=300, seconds=60)
MESSAGES = Allowance.of("messages", Text("messages"), account=100, domain=3_000, seconds=10)
