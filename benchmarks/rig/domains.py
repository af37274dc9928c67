"""The domains of the hall that the benchmarks run."""

from deploy.folder import LOCALHOST

DOMAIN = LOCALHOST
GUESTS = f"guest.{DOMAIN}"
