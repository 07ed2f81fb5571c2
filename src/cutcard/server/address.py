"""Where the table listens, and the names by which it may be reached."""

import errno
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from cutcard.engine.errors import CutcardError, quoted

ANY_PORT = 0
USUAL_PORTS = (*range(8021, 8121), ANY_PORT)  # Hyper-V reserves ports by the hundred
_REFUSED = (errno.EACCES, 10013)  # as Windows words a reserved port
_FAR_AWAY = ("192.0.2.1", 9)  # set aside for documentation, so on no network of this machine's


@dataclass(frozen=True)
class Address:
    bound: IPv4Address | IPv6Address
    port: int
    public_url: str | None = None

    @property
    def is_shared(self) -> bool:
        """Whether other devices can connect, so that every visitor needs a secret."""
        return not self.bound.is_loopback or self.public_url is not None

    @property
    def local_url(self) -> str:
        loopback = ip_address("127.0.0.1" if self.bound.version == 4 else "::1")
        return self._url(loopback if self.bound.is_unspecified else self.bound)

    @property
    def shared_urls(self) -> list[str]:
        """For other devices, the likeliest first."""
        if self.public_url:
            return [self.public_url]
        found = _network_addresses() if self.bound.is_unspecified else [self.bound]
        urls = [self._url(address) for address in found]
        # Some versions of Safari are reported to open sockets only to a name.
        has_a_name = urls and self.bound.is_unspecified and re.fullmatch(r"[\w-]+", _machine())
        return [*urls, f"http://{_machine()}.local:{self.port}/"] if has_a_name else urls

    def answers_to(self, host_header: str) -> bool:
        """Any other name could be a hostile site's, pointed at this machine."""
        name = _host_name(f"//{host_header}")
        try:
            return ip_address(name).is_loopback or self.is_shared
        except ValueError:
            own = {socket.gethostname().lower(), _machine(), f"{_machine()}.local"}
            shared_names = (own | {_host_name(self.public_url or "")}) - {""}
            return name == "localhost" or (self.is_shared and name in shared_names)

    def _url(self, address: IPv4Address | IPv6Address) -> str:
        return f"http://{address if address.version == 4 else f'[{address}]'}:{self.port}/"


@contextmanager
def listen(
    host: str, port: int | None, public_url: str | None = None
) -> Iterator[tuple[socket.socket, Address]]:
    """Listen on the port asked for, or with none on the first usual one that is free."""
    bound, public_url = _parse_host(host), public_url and _parse_public_url(public_url)
    family = socket.AF_INET if bound.version == 4 else socket.AF_INET6
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((str(bound), candidate), family=family)
        except OSError as error:
            if error.errno == errno.EADDRINUSE or (
                candidate and not port and error.errno in _REFUSED
            ):
                continue
            cause = (error.strerror or "").split(" (while")[0]
            raise CutcardError(f"Cannot listen on {bound} port {candidate}: {cause}.") from error
        with listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            yield listener, Address(bound, listener.getsockname()[1], public_url)
        return
    raise CutcardError(f"Port {candidate} is taken. Choose another with --port.")


def _parse_host(host: str) -> IPv4Address | IPv6Address:
    try:
        return ip_address(host.strip().lower().replace("localhost", "127.0.0.1").strip("[]"))
    except ValueError:
        raise CutcardError(
            f"{quoted(host)} is not an IP address. Use 127.0.0.1, or 0.0.0.0 for other devices."
        ) from None


def _parse_public_url(url: str) -> str:
    url = url.strip().rstrip("/")
    if not url.startswith(("http://", "https://")) or not _host_name(url) or urlsplit(url).path:
        raise CutcardError(f"Write --public-url like https://cards.example, not {quoted(url)}.")
    return url + "/"


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _machine() -> str:
    return socket.gethostname().lower().partition(".")[0]


def _network_addresses() -> list[IPv4Address]:
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = (IPv4Address(ip) for ip in ips if isinstance(ip, str))
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    routed = _on_the_default_route()
    # Of the rest, home networks are mostly 192.168 and then 10; 172 is mostly containers.
    return sorted(
        usable, key=lambda each: (str(each) != routed, {192: 0, 10: 1}.get(each.packed[0], 2))
    )


def _on_the_default_route() -> str | None:
    """Connecting a datagram socket only looks up the route. Nothing is sent."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_FAR_AWAY)
        except OSError:
            return None
        return str(probe.getsockname()[0])
