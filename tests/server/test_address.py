"""Links and ports, from made-up network adapters and sockets: nothing here leaves loopback."""

import errno
import socket
from ipaddress import ip_address
from unittest.mock import MagicMock

import ifaddr
import pytest

from cutcard import CutcardError
from cutcard.server.address import Address, listen


def with_adapters(monkeypatch, *ips, default_route=None):
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(ip, 24, "net")]) for ip in ips]
    probe = MagicMock()
    probe.__enter__().getsockname.return_value = (default_route, 1)
    probe.__enter__().connect.side_effect = None if default_route else OSError
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "socket", lambda *_: probe)
    monkeypatch.setattr(socket, "gethostname", lambda: "Anns-Mac.lan")
    return Address(ip_address("0.0.0.0"), 8021)


def test_the_home_network_comes_first_and_the_name_last(monkeypatch):
    address = with_adapters(
        monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"
    )
    hosts = ["192.168.1.20:8021", "172.17.0.1:8021", "anns-mac.local:8021"]
    assert address.shared_urls == [f"http://{host}/" for host in hosts]
    assert address.local_url == "http://127.0.0.1:8021/" and address.is_shared
    assert all(map(address.answers_to, hosts)) and not address.answers_to("other.example")


def test_the_default_route_comes_before_a_virtual_machines_adapter(monkeypatch):
    address = with_adapters(monkeypatch, "192.168.56.1", "10.0.0.7", default_route="10.0.0.7")
    assert address.shared_urls[0] == "http://10.0.0.7:8021/"


def test_with_no_network_there_is_no_link_to_share(monkeypatch):
    assert with_adapters(monkeypatch, "127.0.0.1").shared_urls == []


@pytest.mark.parametrize("code", [10013, errno.EACCES])
def test_ports_that_windows_has_reserved_are_passed_over(monkeypatch, code):
    def create_server(address, family, create=socket.create_server):
        if 8000 <= address[1] < 8200:
            raise OSError(code, "Forbidden by its access permissions")
        return create(address, family=family)

    monkeypatch.setattr(socket, "create_server", create_server)
    with listen("127.0.0.1", None) as (_, address):
        assert address.port not in range(8000, 8200)
    with pytest.raises(CutcardError, match="port 8021: Forbidden"), listen("127.0.0.1", 8021):
        pass
