"""Where a hall listens, and the addresses that follow. Nothing here binds any address but loopback."""

import errno
import socket

import pytest

from deploy.ports import PUBLIC, Ports, choose
from deploy.reach import Reach, Scope
from tablehall import Failure, UsageError


def public(*addresses, **ports):
    return Reach(Scope.PUBLIC, "club.example", addresses, PUBLIC._replace(websocket=9000, **ports))


@pytest.mark.parametrize(("port", "origin"), [(443, "club.example"), (8443, "club.example:8443")])
def test_the_page_and_the_websocket_share_an_origin(port, origin):
    reach = public("127.0.0.1", https=port)
    assert (reach.url, reach.websocket) == (f"https://{origin}", f"wss://{origin}/xmpp-websocket")


@pytest.mark.parametrize(
    ("addresses", "for_clients", "inside"),
    [
        (("0.0.0.0", "::"), ("0.0.0.0", "::"), "127.0.0.1"),
        (("192.0.2.7",), ("192.0.2.7", "127.0.0.1"), "127.0.0.1"),
        (("::",), ("::", "127.0.0.1"), "127.0.0.1"),
        (("127.0.0.2",), ("127.0.0.2",), "127.0.0.2"),
        (("::1",), ("::1",), "[::1]"),
    ],
)
def test_the_halls_own_parts_talk_on_loopback(addresses, for_clients, inside):
    reach = public(*addresses)
    assert (reach.client_addresses, reach.inner_websocket) == (for_clients, f"ws://{inside}:9000/xmpp-websocket")


@pytest.mark.parametrize("typed", ["", "club.example", "127.0.0.1:443"])
def test_listen_takes_only_an_ip_address(typed):
    with pytest.raises(UsageError, match="--listen takes"):
        Reach.public("club.example", typed, any_port=True)


def test_each_listener_gets_a_port_of_its_own():
    assert len(set(choose(PUBLIC.any_free(), clients=["127.0.0.1", "127.0.0.2"])) - {0, None}) == len(PUBLIC)


def test_a_port_need_be_free_only_on_its_own_addresses():
    with socket.create_server(("127.0.0.1", 0)) as other_site:
        wanted = Ports(https=other_site.getsockname()[1])
        assert choose(wanted, https=["127.0.0.2"]).https == wanted.https
        with pytest.raises(Failure, match="in use"):
            choose(wanted, https=["127.0.0.2", "127.0.0.1"])


@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.EACCES, "ip_unprivileged_port_start"), (errno.EADDRNOTAVAIL, "--listen"), (errno.EADDRINUSE, "in use")],
)
def test_a_port_that_cannot_be_had_comes_with_advice(monkeypatch, number, advice):
    def refuse(*_, **__):
        raise OSError(number, "refused")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(Failure, match=advice):
        choose(PUBLIC)
