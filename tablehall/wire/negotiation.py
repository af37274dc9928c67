"""The start of a client's connection, which slixmpp negotiates: the look-up of the server, TLS, login and binding."""

import asyncio
import hashlib
import ssl
from collections.abc import Callable
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from slixmpp import ClientXMPP

from tablehall._failure import Failure, UsageError
from tablehall.wire import address
from tablehall.wire.parser import StreamParser

LOGIN_SECONDS = 60  # Thousands of bots may be logging in at once.
STREAM_ERROR = "{http://etherx.jabber.org/streams}error"
_FEATURES = "{http://etherx.jabber.org/streams}features"
_TLS = "{urn:ietf:params:xml:ns:xmpp-tls}"
_SASL = "{urn:ietf:params:xml:ns:xmpp-sasl}"


def read_stream_error(error: Element) -> str:
    """The condition of a stream error, such as `conflict`."""
    return error[0].tag.rpartition("}")[2] if len(error) else "undefined-condition"


class Negotiation(ClientXMPP):
    """Logs in once, and then calls `hand_over`, which is to take its transport and its parser.

    `receive` gets the elements that came in the same read as the server's last answer. With no `server`, DNS gives it.
    """

    def __init__(
        self,
        jid: str,
        password: str | None,
        server: tuple[str, int] | None,
        *,
        loopback: bool,
        tls: ssl.SSLContext,
        hand_over: "Callable[[Negotiation], None]",
        receive: Callable[[Element], None],
    ) -> None:
        super().__init__(jid, password or "", ssl_context=tls)
        self.enable_direct_tls = False
        self._server, self._loopback, self._hand_over, self._receive = server, loopback, hand_over, receive
        self._where = "{}:{}".format(*server) if server else address.domain(jid)
        self._established = False
        self._settled = asyncio.Event()
        self._failure: Failure | None = None
        self._refusal = "no reason"
        self._sasl_condition: str | None = None
        self.add_event_handler("session_start", self._establish)
        self.add_event_handler("failed_auth", self._note_sasl_failure)
        self.add_event_handler("failed_all_auth", self._refuse_login)
        self.add_event_handler("ssl_invalid_chain", self._refuse_certificate)

    def init_parser(self) -> None:
        super().init_parser()
        self.parser = StreamParser()  # type: ignore[assignment]

    async def log_in(self) -> None:
        """Connects and logs in. Raises a `UsageError` if trying again cannot help, and otherwise a `Failure`."""
        try:
            async with asyncio.timeout(LOGIN_SECONDS):
                await self._dial()
                await self._settled.wait()
        except OSError as error:
            reason = error.strerror or str(error) or "no answer"
            self._failure = Failure(f"cannot reach an XMPP server at {self._where} ({reason}). Check that it runs.")
        finally:
            if not self._established:
                self.abort()
        if not self._established:
            raise self._failure or Failure(f"{self._where} closed the connection ({self._refusal}).")

    async def _dial(self) -> None:
        targets = [self._server] if self._server else await self._look_up()
        protocol: Any = self
        for left, (host, port) in enumerate(targets, 1 - len(targets)):
            try:
                await self.loop.create_connection(lambda: protocol, host, port)
                return
            except OSError:
                if not left:
                    raise

    async def _look_up(self) -> list[tuple[str, int]]:
        """The hosts and ports to try: the domain's SRV records, else the domain itself (RFC 6120 §3.2)."""
        records = await self.get_dns_records(self.default_domain)
        return [(host, port) for *_, host, port in records] or [(self.default_domain, self.default_port)]

    def send(self, data: Any, use_filters: bool = True) -> None:
        """Writes slixmpp's own stanzas at once. Its send queue would need a task for each connection."""
        if self.transport:
            self.send_raw(str(data))

    def _spawn_event(self, xml: Element) -> None:
        """Takes each element that slixmpp has parsed. Off loopback, negotiation goes on only if TLS is offered."""
        if not self._established and xml.tag == f"{_SASL}challenge":
            self._hash_natively()
        if self._established:
            self._receive(xml)
        elif xml.tag == STREAM_ERROR:
            self._refusal = read_stream_error(xml)
            if self._refusal == "host-unknown":
                self._fail(UsageError(f"{self._where} does not serve {self.default_domain}. Check the address."))
        elif self._loopback:
            if xml.tag == _FEATURES:
                self._choose_cheaply(xml)
            super()._spawn_event(xml)
        elif "starttls" in self.features or xml.tag == f"{_TLS}proceed" or xml.find(f"{_TLS}starttls") is not None:
            super()._spawn_event(xml)
        else:
            self._fail(UsageError(f"{self._where} offers no TLS, so nothing was sent. Give the server a certificate."))

    def _choose_cheaply(self, features: Element) -> None:
        """On loopback, where nobody can eavesdrop, skips TLS and SCRAM unless the server insists on them."""
        offered = [mechanism.text for mechanism in features.iter(f"{_SASL}mechanism")]
        self.enable_starttls = not offered and not self.authenticated
        self.enable_starttls |= features.find(f"{_TLS}starttls/{_TLS}required") is not None
        sasl: Any = self.plugin["feature_mechanisms"]
        sasl.unencrypted_plain = sasl.unencrypted_scram = True
        if self.password and "PLAIN" in offered:
            sasl.use_mech = "PLAIN"

    def _hash_natively(self) -> None:
        """Has hashlib compute SCRAM's Hi(), which is PBKDF2 (RFC 5802 §2.2). slixmpp takes five times as long."""
        sasl: Any = self.plugin["feature_mechanisms"]
        if hasattr(sasl.mech, "Hi"):
            sasl.mech.Hi = partial(hashlib.pbkdf2_hmac, sasl.mech.hash().name)

    def _establish(self, _: object) -> None:
        self.cancel_schedule("Whitespace Keepalive")  # Its timer would keep this object in memory.
        if self.transport:
            self._established = True
            self._hand_over(self)
        self._settled.set()

    def _note_sasl_failure(self, failure: Any) -> None:
        """Keeps slixmpp from offering a refused password by the other mechanisms. Servers ban for failed logins.

        A mechanism that fails before the password is proved, or that binds the channel, may fail for other reasons.
        """
        self._sasl_condition = failure["condition"]
        sasl: Any = self.plugin["feature_mechanisms"]
        proved = sasl.mech.name == "PLAIN" or getattr(sasl.mech, "step", 0) > 1
        if self._sasl_condition == "not-authorized" and proved and not sasl.mech.name.endswith("-PLUS"):
            sasl.mech_list = set()

    def _refuse_login(self, _: object) -> None:
        who = self.requested_jid.bare
        if self._sasl_condition == "temporary-auth-failure":
            self._fail(Failure(f"{self._where} cannot check the password of {who} now. Try again later."))
        elif self.password:
            self._fail(UsageError(f"{self._where} refused to log in {who}. Check the account and its password."))
        else:
            self._fail(UsageError(f"{who} takes no guests. Give an account and its password."))

    def _refuse_certificate(self, error: ssl.SSLError) -> None:
        if isinstance(error, ssl.SSLCertVerificationError):
            advice = "Mend it, or name its authority's certificate in SSL_CERT_FILE."
            self._fail(UsageError(f"the certificate of {self._where} is refused ({error.verify_message}). {advice}"))
        else:
            self._fail(Failure(f"TLS with {self._where} failed ({error.reason}). Check the server's settings."))

    def _fail(self, failure: Failure) -> None:
        self._failure = self._failure or failure
        self._settled.set()

    def connection_lost(self, exception: BaseException | None) -> None:
        super().connection_lost(exception)
        if not self.is_connecting():  # Otherwise a TLS handshake has failed, and is about to say why.
            self._settled.set()

    async def start_tls(self) -> bool:
        if not (secure := await super().start_tls()):
            self._settled.set()
        return secure
