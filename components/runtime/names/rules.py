"""The rules that a nick and a guest's name both follow, so that nobody passes for someone else."""

import unicodedata
from functools import lru_cache

from components.runtime.config.settings import Settings
from components.runtime.lookalikes import claims_authority, look_alike, skeletons
from components.runtime.names.guests import claims_to_be_a_guest
from components.runtime.names.members import MemberNames
from tablehall import Text
from tablehall.wire import address

_IN_CHARGE = Text("That would pass for the hall, or for someone who runs it.")
_A_MEMBER = Text("That would pass for a member of this hall.")
_A_GUEST = Text('Only the hall marks a name with "guest".')
_AN_ADDRESS = Text("That would pass for an address that is not yours.")


class NameRules:
    """Judges a name apart from who else is using it. Its owner keeps `members` up to date."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.members = MemberNames(settings)

    def objection(self, account: str, name: str) -> Text | None:
        """Why an account may not go by a name, which is given without the mark of a guest. None if it may."""
        settings = self._settings
        if claims_to_be_a_guest(name) and name != account:
            return _A_GUEST
        if self.is_own(account, name) and address.domain(account) == settings.domain:
            return None
        claim = address.local(account) if name == account else name
        if account not in settings.admins and self.passes_for_the_hall(claim):
            return _IN_CHARGE
        if self.is_own(account, name):
            return None
        if "@" in unicodedata.normalize("NFKC", name):
            return _AN_ADDRESS
        if self.members.has_lookalike(name) or skeletons(name) & _keys(tuple(map(address.local, settings.spared))):
            return _A_MEMBER
        return None

    def is_own(self, account: str, name: str) -> bool:
        """Whether a name is an account's by right: its address or, for a member or an administrator, its first part."""
        if name == account:
            return not self._settings.is_guest(account)
        is_ours = address.domain(account) == self._settings.domain or account in self._settings.admins
        return is_ours and look_alike(name, address.local(account))

    def passes_for_the_hall(self, name: str) -> bool:
        settings = self._settings
        return claims_authority(name) or bool(skeletons(name) & _keys((settings.domain, settings.hall.name)))


@lru_cache(maxsize=4)
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(key for name in names for key in skeletons(name))
