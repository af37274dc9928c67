"""The certificate that the front shows."""

import logging
import ssl

log = logging.getLogger(__name__)


class Tls:
    """Holds the context for new connections. Those that are open keep theirs, so a renewal drops nobody."""

    def __init__(self, certificate: str, key: str) -> None:
        self._certificate, self._key = certificate, key
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        """Until there is a certificate, it fails every handshake."""
        self.reload()

    def reload(self) -> None:
        """Reads the files again. If they cannot be used, the context stays as it is."""
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.set_alpn_protocols(["http/1.1"])
        try:
            context.load_cert_chain(self._certificate, self._key)
        except FileNotFoundError:
            log.info("There is no certificate yet.")
        except OSError as error:
            log.error("Cannot use the certificate %s: %s", self._certificate, error)
        else:
            self.context = context
