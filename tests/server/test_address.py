"""The links for other devices, from made-up network adapters: nothing here listens."""

from ipaddress import ip_address

import ifaddr

from cutcard.server.address import Address


def with_adapters(monkeypatch, *ips):
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(ip, 24, "net")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return Address(ip_address("0.0.0.0"), 8021)


def test_the_home_network_comes_first(monkeypatch):
    address = with_adapters(
        monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"
    )
    assert address.shared_urls == ["http://192.168.1.20:8021/", "http://172.17.0.1:8021/"]
    assert address.local_url == "http://127.0.0.1:8021/" and address.is_shared
    assert address.answers_to("192.168.1.20:8021") and not address.answers_to("other.example")


def test_with_no_network_there_is_no_link_to_share(monkeypatch):
    assert with_adapters(monkeypatch, "127.0.0.1").shared_urls == []
