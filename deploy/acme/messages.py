"""What `up` asks of the process that places an order, and its answer. Each travels as JSON."""

from pathlib import Path

from pydantic import BaseModel


class Order(BaseModel):
    """A request for one certificate. The files that prove control of the `names` are put into `challenges`."""

    directory: str
    names: list[str]
    account_key: Path
    key: Path
    challenges: Path


class Outcome(BaseModel):
    """The certificate and its chain in PEM, or else the `reason` that there is none and what to mend."""

    chain: str = ""
    reason: str = ""
    retry_after: float = 0
    """The seconds for which the authority has asked to be left alone."""
    reached: bool = True
    """Whether the authority has answered at all. If not, the order does not count against its limits."""
