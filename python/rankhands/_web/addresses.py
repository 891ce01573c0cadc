"""Where the server listens, and the names by which a browser may reach it."""

import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import Final, NamedTuple
from urllib.parse import urlsplit

import ifaddr

from rankhands._base.errors import PokerError, shown

LOOPBACK: Final = "127.0.0.1"
USUAL_PORT: Final = 8052
_DEFAULT_PORTS: Final = {"http": 80, "https": 443}
_VIRTUAL: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "utun", "tun", "wg", "tailscale")
"""How the names of interfaces start that a phone in the same room is unlikely to reach."""


class Site(NamedTuple):
    """How the server is reached."""

    url: str
    """What every link starts with."""
    origins: frozenset[str]
    """Each way to write it, as a browser's Origin header does: `http://localhost:8052`."""

    def answers_to(self, host: str) -> bool:
        """Whether a Host header names this server. A page elsewhere could point a name of its own at our address."""
        return any(origin_of(f"{scheme}://{host}") in self.origins for scheme in _DEFAULT_PORTS)


def origin_of(url: str) -> str | None:
    """`HTTPS://Poker.example:443/` as `https://poker.example`. None unless the URL is a web site and no more."""
    try:
        parts = urlsplit(url)
        port = parts.port
        name = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        return None
    has_more = parts.path not in ("", "/") or parts.query or parts.fragment or parts.username is not None
    if parts.scheme not in _DEFAULT_PORTS or not name or has_more:
        return None
    host = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}")


def read_url(url: str) -> str:
    """The address of a proxy, as `--url` gives it."""
    if origin := origin_of(url):
        return origin
    raise PokerError(f"--url is {shown(url)}, but must be a site with no path, such as https://poker.example.org")


def lan_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """This machine's addresses on its networks, the likeliest first. No packet is sent to find them."""
    found = []
    for adapter in ifaddr.get_adapters() if adapters is None else adapters:
        for address in [IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)]:
            if not (address.is_loopback or address.is_link_local):
                found.append((adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, str(address)))
    if not found:
        raise PokerError("--lan needs a network, and this machine has no address on one")
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def site_at(port: int, lan: Iterable[str] = (), url: str | None = None) -> Site:
    """The site at these addresses, and at the proxy's `url` if there is one."""
    direct = [origin_of(f"http://{name}:{port}") or "" for name in (*lan, LOOPBACK, "localhost")]
    origins = [url, *direct] if url else direct
    return Site(origins[0], frozenset(origins))


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """A listening socket. With no port it has the usual one or, if that is taken, any."""
    try:
        return socket.create_server(("" if lan else LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, lan=lan)
        cause = os.strerror(error.errno) if error.errno else error
        raise PokerError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
