"""The calls of OMEMO's libraries, as functions from stored values to stored values. It is imported on first use.

The library's `SessionManager` is made for a client: it waits for the network in the middle of a message, rewrites a
list of all accounts each time, and derives every pre-key's public half several times for each new session. So the hall
calls the backend beneath it, on a storage that holds just the one session or pre-key in hand. Nothing then waits.
"""

from base64 import b64encode
from collections.abc import Coroutine, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import omemo
import x3dh
import xeddsa
from doubleratchet import DuplicateMessageException
from oldmemo.oldmemo import (
    NAMESPACE,
    BundleImpl,
    ContentImpl,
    EncryptedKeyMaterialImpl,
    KeyExchangeImpl,
    Oldmemo,
    PlainKeyMaterialImpl,
    SessionImpl,
    StateImpl,
)
from omemo.session import Initiation
from x3dh.identity_key_pair import IdentityKeyPairSeed
from x3dh.pre_key_pair import PreKeyPair

from arbiter.encryption.devices import Session
from components.runtime.xmpp.omemo_xml import Bundle, Envelope, Key

# Each key of a message that has not come must be derived and kept, so this bounds one message's work and a row's size.
MOST_SKIPPED = 100

_FORMAT = x3dh.IdentityKeyFormat.ED_25519, x3dh.HashFunction.SHA_256, StateImpl.INFO
_PEER = "peer", 0  # A storage holds one session, so this name does for all.
_SIGN_BIT = 0x80  # Of an identity key's last byte. It travels in the last byte of the bundle's signature.
# What the libraries raise for bytes that are not what they claim to be.
_BAD_INPUT = omemo.OMEMOException, xeddsa.XEdDSAException, ValueError, IndexError

T = TypeVar("T")
State = dict[str, Any]
"""The hall's identity key and signed pre-keys, as the library stores them."""


class UnreadableError(Exception):
    """A message or a bundle is damaged, or was made with keys that the hall does not have."""


class RepeatError(Exception):
    """A message has been read before."""


class Opened(NamedTuple):
    session: Session
    """As it is after the message."""
    text: bytes


def new_state(seed: bytes) -> State:
    return dict(StateImpl.create(*_FORMAT, IdentityKeyPairSeed(seed)).json)


def rotated(state: State) -> State:
    """The state with a new signed pre-key. The one before it can still be used."""
    (loaded := _load_state(state)).rotate_signed_pre_key()
    return dict(loaded.json)


def new_pre_keys(state: State, count: int) -> list[tuple[bytes, bytes]]:
    """The secret and the public half of each."""
    (loaded := _load_state(state)).generate_pre_keys(count)
    return [(secret, PreKeyPair(secret).pub) for secret in loaded.model.pre_keys]


def bundle(state: State, signed_id: int, pre_keys: Mapping[int, bytes]) -> Bundle:
    own, sent = _load_state(state).bundle, StateImpl.serialize_public_key
    signature = own.signed_pre_key_sig[:-1] + bytes([own.signed_pre_key_sig[-1] | own.identity_key[-1] & _SIGN_BIT])
    identity = sent(xeddsa.ed25519_pub_to_curve25519_pub(own.identity_key))
    return Bundle(identity, signed_id, sent(own.signed_pre_key), signature, {n: sent(k) for n, k in pre_keys.items()})


def begin(state: State, theirs: Bundle) -> Session:
    """A new session with the device whose bundle this is. Raises `UnreadableError` unless that is rightly signed."""
    backend, parse = _backend({f"/{NAMESPACE}/x3dh": state}), StateImpl.parse_public_key
    try:
        signature = theirs.signature[:-1] + bytes([theirs.signature[-1] & ~_SIGN_BIT])
        identity = xeddsa.curve25519_pub_to_ed25519_pub(parse(theirs.identity), signature != theirs.signature)
        ids = {parse(key): id for id, key in theirs.pre_keys.items()}
        keys = x3dh.Bundle(identity, parse(theirs.signed), signature, frozenset(ids))
        offer = BundleImpl(*_PEER, keys, theirs.signed_id, ids)
        # The library begins a session only with a message. That one is never sent, and the device skips its key.
        session, _ = _now(backend.build_session_active(*_PEER, offer, PlainKeyMaterialImpl.make_empty()))
    except _BAD_INPUT as error:
        raise UnreadableError from error
    return _dump(session)


def pre_key_of(key: Key) -> int:
    """The id of the hall's pre-key that a key exchange uses."""
    return _exchange(key)[0].pre_key_id


def belongs(key: Key, session: Session) -> bool:
    """Whether a key exchange is the one that began this session. A device repeats it until it has been answered."""
    loaded = _load(session)
    return loaded.initiation is Initiation.PASSIVE and loaded.key_exchange.builds_same_session(_exchange(key)[0])


def accept(state: State, signed_id: int, pre_key: bytes, key: Key, envelope: Envelope) -> Opened:
    """Reads a message that begins a session with this secret pre-key. Raises `UnreadableError`."""
    (exchange, message), own = _exchange(key), _load_state(state)
    signed = {own.bundle.signed_pre_key: signed_id, own.old_signed_pre_key: signed_id - 1}
    with_pre_key = StateImpl.from_model(own.model.model_copy(update={"pre_keys": frozenset([pre_key])}), *_FORMAT)
    backend = _backend(
        {
            f"/{NAMESPACE}/x3dh": with_pre_key.json,
            f"/{NAMESPACE}/signed_pre_key_ids": {b64encode(one).decode(): id for one, id in signed.items() if one},
            f"/{NAMESPACE}/pre_key_ids": {b64encode(PreKeyPair(pre_key).pub).decode(): exchange.pre_key_id},
        }
    )
    try:
        material = EncryptedKeyMaterialImpl.parse(message, *_PEER)
        return _opened(*_now(backend.build_session_passive(*_PEER, exchange, material)), envelope)
    except _BAD_INPUT as error:
        raise UnreadableError from error


def decrypt(session: Session, key: Key, envelope: Envelope) -> Opened:
    """Reads a message of a session. Raises `UnreadableError` or `RepeatError`."""
    loaded, message = _load(session), _exchange(key)[1] if key.is_exchange else key.data
    try:
        material = EncryptedKeyMaterialImpl.parse(message, *_PEER)
        return _opened(loaded, _now(_backend({}).decrypt_key_material(loaded, material)), envelope)
    except _BAD_INPUT as error:
        raise (RepeatError if isinstance(error.__cause__, DuplicateMessageException) else UnreadableError) from error


def encrypt(sender: int, sessions: Mapping[int, Session], text: bytes) -> tuple[Envelope, Sequence[Session]]:
    """A message for these devices, and their sessions after it. With no text, it only passes keys."""
    backend, keys, after = _backend({}), {}, []
    content, material = _now(backend.encrypt_plaintext(text) if text else backend.encrypt_empty())
    for device, session in sessions.items():
        data = _now(backend.encrypt_key_material(loaded := _load(session), material)).serialize()
        is_exchange = loaded.initiation is Initiation.ACTIVE and not loaded.confirmed
        keys[device] = Key(loaded.key_exchange.serialize(data)[0] if is_exchange else data, is_exchange)
        after.append(_dump(loaded))
    return Envelope(sender, keys, content.initialization_vector, content.ciphertext), after


def _opened(session: SessionImpl, material: PlainKeyMaterialImpl, envelope: Envelope) -> Opened:
    content = ContentImpl(envelope.payload, envelope.iv)
    return Opened(_dump(session), b"" if content.empty else _now(_backend({}).decrypt_plaintext(content, material)))


def _exchange(key: Key) -> tuple[KeyExchangeImpl, bytes]:
    """The key exchange, and the message inside it. No session depends on the identity key's sign, which it lacks."""
    try:
        return KeyExchangeImpl.parse(key.data, set_sign_bit=False)
    except _BAD_INPUT as error:
        raise UnreadableError from error


def _load_state(state: State) -> StateImpl:
    return StateImpl.from_json(state, *_FORMAT)[0]


def _load(session: Session) -> SessionImpl:
    return cast("SessionImpl", _now(_backend(session).load_session(*_PEER)))


def _dump(session: SessionImpl) -> Session:
    values: Session = {}
    _now(_backend(values).store_session(session))
    return values


def _backend(values: dict[str, Any]) -> Oldmemo:
    return Oldmemo(_Storage(values), MOST_SKIPPED)


class _Storage(omemo.Storage):
    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(disable_cache=True)
        self._values = values

    async def _load(self, key: str) -> omemo.Maybe[omemo.JSONType]:
        return omemo.Just(self._values[key]) if key in self._values else omemo.Nothing()

    async def _store(self, key: str, value: omemo.JSONType) -> None:
        self._values[key] = value

    async def _delete(self, key: str) -> None:
        self._values.pop(key, None)


def _now(work: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine that has nothing to wait for."""
    try:
        work.send(None)
    except StopIteration as done:
        return cast("T", done.value)
    work.close()
    raise RuntimeError("OMEMO's library has tried to wait in the middle of a change")
