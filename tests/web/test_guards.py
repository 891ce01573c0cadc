"""Who is let in, and what a client cannot do to the others."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import ifaddr
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rankhands import PokerError
from rankhands._web import addresses, client, commands
from rankhands._web import room as rooms
from tests.cli.shell import refusal
from tests.web.served import served


def get(url, **headers):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=30)
    try:
        connection.request("GET", parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()
    finally:
        connection.close()


def closing_of(action):
    with pytest.raises(ConnectionClosed) as closed:
        action()
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_page_needs_its_own_token(table, phone):
    links = table().links
    status, headers, page = get(links.url("join"))
    assert status == 200 and "<main>" in page
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self'")
    assert get(links.url("join", "qr"))[2].count("<svg") == 1
    site = links.url("join").rsplit("/", 2)[0]
    for url in (
        links.url("join", "host"),
        links.url("watch", "join"),
        links.url("watch", "qr"),
        f"{site}/",
        f"{site}/page/..",
    ):
        assert get(url)[0] == 404
    assert closing_of(lambda: phone(f"{site}/join/%C3%A9"))[0] == 1008
    assert len({links.url(link).rsplit("/", 1)[1] for link in ("join", "host", "watch")}) == 3


def test_another_host_or_origin_is_refused(table, phone):
    url = table(url="https://poker.example").links.url("host")
    port = urlsplit(url).port
    for host, status in {f"localhost:{port}": 200, "poker.example": 200, f"other.example:{port}": 403, "": 403}.items():
        assert get(url, Host=host)[0] == status
    assert phone(url, origin="https://poker.example").state["link"] == "host"
    for origin in ("https://other.example", "http://poker.example", "http://localhost:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            phone(url, origin=origin)


def test_a_long_message_and_a_flood_close_that_socket_alone(phone):
    with served() as room:
        long, flood, polite = (phone(room.links.url("join")) for _ in range(3))
        assert closing_of(lambda: long.ask("sit", name="x" * client.LONGEST_MESSAGE))[0] == 1009
        code, reason = closing_of(lambda: [flood.ask("ping") for _ in range(10_000)])
        assert code == 1008 and "messages a second" in reason
        assert polite.do("sit", name="ann").state["you"] == "ann"


def test_watchers_cannot_keep_players_out(table, phone, monkeypatch):
    monkeypatch.setitem(rooms.MOST_CLIENTS, "watch", 2)
    links = table().links
    phone(links.url("watch")), phone(links.url("watch"))
    assert closing_of(lambda: phone(links.url("watch"))) == (1013, "this link is open on 2 screens, which is the most")
    assert phone(links.url("join"), "ann").state["you"] == "ann"


def test_a_client_that_reads_nothing_stalls_nobody(table, phone):
    room = table()
    url = room.links.url("watch")
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    small.connect(("127.0.0.1", urlsplit(url).port))
    stuck = phone(url, sock=small, max_queue=1)
    (waiting,) = room.clients
    ann = phone(room.links.url("join"), "ann")
    while len(waiting._replies) < 100:  # Until every buffer on the way is full.
        for _ in range(20):
            stuck.socket.send('{"do": "games"}')
        ann.sync()
    assert ann.do("away", on=True).own()["away"]
    stuck.until(lambda state: state["seats"] and state["seats"][0]["away"])


FIELDS = ("name", "action", "game", "games", "player", "players", "amount", "on", "seconds", "seat", "board", "follows")
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=9) | st.sampled_from(["ann", "holdem", "As", "1e99"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from([*FIELDS, "cards", "bet"]), inner, max_size=3)
    ),
    max_leaves=5,
)


def test_any_message_gets_an_answer(table, phone):
    room = table(players=["ann,bob"])
    host = phone(room.links.url("host"), "ann")
    for text in (
        "",
        "[]",
        "{",
        '{"do": 1}',
        '{"do": "dance"}',
        "[" * 5000,
        b"\xff",
        '{"do": "clock", "seconds": 1e999}',
    ):
        host.socket.send(text)
        assert [reply["type"] for reply in host.sync()] == ["refused"]

    words = sorted({*commands.ORDERS, "games", "rules", "shape", "referee"} - {"end"})

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(words), st.fixed_dictionaries(dict.fromkeys(FIELDS, JUNK)))
    def say(word, fields):
        host.socket.send(json.dumps({"do": word, "turn": host.state["turn"], **fields}))
        host.sync()

    say()
    assert sum(room.night.cash_out().net.values()) == 0


def test_the_lan_address_is_chosen_from_the_interfaces():
    def adapter(name, *ips):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])

    idle = [adapter("lo", "127.0.0.1", ("::1", 0, 0)), adapter("eth1", "169.254.3.4")]
    found = addresses.lan_addresses([adapter("docker0", "172.17.0.1"), *idle, adapter("wlan0", "192.168.1.20")])
    assert found == ["192.168.1.20", "172.17.0.1"]
    assert addresses.site_at(8052, found).url == "http://192.168.1.20:8052"
    with pytest.raises(PokerError, match="no address"):
        addresses.lan_addresses(idle)


def test_it_listens_on_loopback_and_a_taken_port_leaves_no_log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with addresses.listen(0, lan=False) as taken:
        address, port = taken.getsockname()
        assert address == "127.0.0.1"
        assert f"cannot listen on port {port}" in refusal(f"serve --port {port}")
    for url in ("poker.example", "https://poker.example/night", "ftp://poker.example", "https://a:b@poker.example"):
        assert "--url is" in refusal(f"serve --url {url}")
    assert "unknown game" in refusal("serve nonsense --port 0")
    assert list(tmp_path.iterdir()) == []
