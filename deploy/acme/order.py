"""Places one order with a certificate authority, and proves each name by HTTP-01 (RFC 8555 §8.3).

It runs as a process of its own, which reads an `Order` and writes an `Outcome`. The `acme` library blocks, so a thread
could not be stopped, and its memory would be held for the months between orders.
"""

import os
import ssl
import sys
import time
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import requests
from acme import challenges, client, crypto_util, errors, messages
from josepy.errors import Error as JoseError
from josepy.jwa import ES256
from josepy.jwk import JWK

from components.runtime.private_files import write_private
from deploy.acme.messages import Order, Outcome
from tablehall.terminal import printable

REQUEST_SECONDS = 20
ORDER_SECONDS = 90
NONCE_TRIES = 5
SHORTEST_PAUSE, LONGEST_PAUSE = 0.1, 3.0

_OWN_CERTIFICATE = "Name another --acme-directory, or bring a --certificate."
_CHECK_DNS = "Check that the domain and its wildcard both have an address at this server."
_ADVICE = {
    "caa": "Name this authority in the domain's CAA record, or remove that record.",
    "connection": f"Open port 80 in every firewall, and behind a router forward it to this machine. {_CHECK_DNS}",
    "dns": f"{_CHECK_DNS} New records can take an hour to be seen.",
    "dnssec": "Mend the domain's DNSSEC at its registrar.",
    "externalAccountRequired": _OWN_CERTIFICATE,
    "incorrectResponse": f"Another web server has answered. {_CHECK_DNS}",
    "rateLimited": "The limit passes with time. Keep the data folder, which holds the certificate, between starts.",
    "rejectedIdentifier": "Give a --domain that you have registered, or bring a --certificate.",
    "serverInternal": "The fault is the authority's.",
    "unauthorized": f"Another web server may have answered. {_CHECK_DNS}",
}


class _Network(client.ClientNetwork):
    """The library's connection, which also remembers the last response, and tries more than one fresh nonce."""

    def __init__(self, account_key: Path) -> None:
        key = JWK.load(account_key.read_bytes())
        super().__init__(key, alg=ES256, user_agent="Tablehall", timeout=REQUEST_SECONDS)
        self._last = requests.Response()
        self.session.hooks["response"].append(lambda response, **_: setattr(self, "_last", response))

    def post(self, *args: Any, **kwargs: Any) -> requests.Response:
        for _ in range(NONCE_TRIES - 1):
            try:
                return super().post(*args, **kwargs)
            except messages.Error as problem:
                if problem.code != "badNonce":
                    raise
        return super().post(*args, **kwargs)

    def has_answer(self) -> bool:
        return bool(self._last.status_code)

    def retry_after(self) -> float:
        """The seconds that the last response's Retry-After asks for."""
        return max(0, (client.ClientV2.retry_after(self._last, 0) - _local_time()).total_seconds())


def place(order: Order) -> Outcome:
    """Orders the certificate. Whatever the authority or the network does wrong becomes the outcome's `reason`."""
    network = _Network(order.account_key)
    try:
        return Outcome(chain=_obtain(order, network))
    except (errors.Error, JoseError, requests.RequestException, KeyError) as error:
        reason = _explain(error, order.directory)
        return Outcome(reason=reason, retry_after=network.retry_after(), reached=network.has_answer())


def _obtain(order: Order, network: _Network) -> str:
    authority = client.ClientV2(client.ClientV2.get_directory(order.directory, network), network)
    _sign_in(authority, order.directory)
    placed = authority.new_order(crypto_util.make_csr(order.key.read_bytes(), order.names))
    with ExitStack() as published:
        for authorization in placed.authorizations:
            if authorization.body.status != messages.STATUS_VALID:  # A recent proof still holds.
                challenge = _by_http(authorization)
                response, proof = challenge.response_and_validation(network.key)
                write_private(file := order.challenges / challenge.chall.encode("token"), proof)
                published.callback(file.unlink, missing_ok=True)
                authority.answer_challenge(challenge, response)
        deadline = _local_time() + timedelta(seconds=ORDER_SECONDS)
        _wait_while(messages.STATUS_PENDING, authority, placed.uri, deadline)
        authority.poll_authorizations(placed, deadline)  # Raises with the reason for each name that has failed.
    authority.begin_finalization(placed)
    finished = _wait_while(messages.STATUS_PROCESSING, authority, placed.uri, deadline)
    if not finished.certificate:
        raise finished.error or errors.Error(f"the order is {finished.status.name}")
    return _read(authority, finished.certificate).text


def _wait_while(status: messages.Status, authority: client.ClientV2, url: str, deadline: datetime) -> messages.Order:
    """The order, once it has another status. The library's own waits would add two seconds to a first start."""
    pause = SHORTEST_PAUSE
    while True:
        response = _read(authority, url)
        order: messages.Order = messages.Order.from_json(response.json())
        if order.status != status:
            return order
        seconds = max(pause, (authority.retry_after(response, 0) - _local_time()).total_seconds())
        if _local_time() + timedelta(seconds=seconds) > deadline:
            raise errors.TimeoutError()
        time.sleep(seconds)
        pause = min(2 * pause, LONGEST_PAUSE)


def _read(authority: client.ClientV2, url: str) -> requests.Response:
    """POST-as-GET (RFC 8555 §6.3)."""
    return authority.net.post(url, None, new_nonce_url=authority.directory["newNonce"])


def _sign_in(authority: client.ClientV2, directory: str) -> None:
    """Finds the key's account. If there is none, tells the operator of the authority's terms, and opens one."""
    try:
        authority.query_registration(messages.RegistrationResource(body=messages.Registration()))
    except messages.Error as problem:
        if problem.code != "accountDoesNotExist":
            raise
        terms = authority.directory.meta.terms_of_service
        agreement = f", which agrees to its terms of service: {terms}" if terms else "."
        with suppress(OSError):
            print(printable(f"Opening an account at {directory}{agreement}"), file=sys.stderr)
        authority.new_account(messages.NewRegistration.from_data(terms_of_service_agreed=True))


def _by_http(authorization: messages.AuthorizationResource) -> Any:
    for challenge in authorization.body.challenges:
        if isinstance(challenge.chall, challenges.HTTP01):
            return challenge
    raise errors.Error(f"it offers no HTTP-01 challenge for {authorization.body.identifier.value}")


def _explain(error: Exception, directory: str) -> str:
    """The authority's reason, or the network's, followed by what to mend."""
    match error:
        case errors.ValidationError(failed_authzrs=failed):
            names = ", ".join(sorted(one.body.identifier.value for one in failed))
            problem = next(challenge.error for challenge in failed[0].body.challenges if challenge.error)
            return f"the authority could not verify {names}. {_quote(problem)}"
        case messages.Error():
            return f"the authority refused the order. {_quote(error)}"
        case errors.TimeoutError():
            return f"the authority did not finish the order in {ORDER_SECONDS} s. {_ADVICE['connection']}"
        case requests.exceptions.SSLError():
            advice = "For a private authority, set SSL_CERT_FILE to the file of its root certificate."
            return f"{directory} is not trusted ({_first_cause(error)}). {advice}"
        case requests.ConnectionError() | requests.Timeout():
            return f"{directory} cannot be reached ({_first_cause(error)}). Check this machine's way out to it."
    return f"{directory} does not answer as ACME asks ({printable(str(error))}). {_OWN_CERTIFICATE}"


def _quote(problem: messages.Error) -> str:
    said = printable(problem.detail or problem.description or problem.typ)
    return f'It says: "{said}". {_ADVICE.get(problem.code or "", "")}'.rstrip()


def _first_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return printable(getattr(error, "verify_message", None) or getattr(error, "strerror", None) or str(error))


def _local_time() -> datetime:
    return datetime.now()  # noqa: DTZ005 - the library's times have no zone


def main() -> None:
    # Requests brings roots of its own. OpenSSL's are the system's, or those of SSL_CERT_FILE.
    roots = ssl.get_default_verify_paths().cafile
    if roots and ("SSL_CERT_FILE" in os.environ or "REQUESTS_CA_BUNDLE" not in os.environ):
        os.environ["REQUESTS_CA_BUNDLE"] = roots
    try:
        outcome = place(Order.model_validate_json(sys.stdin.read()))
    except OSError as error:
        outcome = Outcome(reason=f"a file cannot be used ({error}). Mend that.")
    print(outcome.model_dump_json())


if __name__ == "__main__":
    main()
