"""The hall's commands, for tests that go through them all without running an arbiter."""

from arbiter.service import Arbiter
from components.runtime.config.settings import Settings

_catalogue = Arbiter(Settings(domain="hall.example", xmpp={"secret": "unused"}), database=None).hall.catalogue
VOCABULARY, ADMIN_VOCABULARY = _catalogue.everyones, _catalogue.admins
