"""The address that `serve --lan` prints, on a computer with real cards and routes."""

import re

import pytest
from support import GRIDCLAIM


def ip(namespace, *commands):
    for command in commands:
        namespace.run("ip", *command.split())


def add_card(namespace, name, address):
    ip(namespace, f"link add {name} up type veth peer name {name}-end", f"link set {name}-end up")
    ip(namespace, f"address add {address} dev {name}")


def printed_address(namespace):
    server = namespace.start(*GRIDCLAIM, "serve", "--lan", "--no-browser")
    return re.search(r"http://([^:]+):", server.stdout.readline())[1]


@pytest.fixture
def laptop(namespace):
    """It has libvirt, a VPN whose name does not give it away, and a real network at 172.20.4.9."""
    add_card(namespace, "virbr0", "192.168.122.1/24")
    ip(namespace, "tuntap add office mode tun", "address add 10.8.0.2/24 dev office", "link set office up")
    add_card(namespace, "wlan0", "172.20.4.9/24")
    return namespace


def test_the_card_with_the_default_route_is_chosen_and_nothing_is_sent(laptop):
    add_card(laptop, "eth0", "192.168.7.2/24")
    ip(laptop, "route add default via 172.20.4.1")
    assert printed_address(laptop) == "172.20.4.9"
    names, counts = (line.split() for line in laptop.run("grep", "^Ip:", "/proc/net/snmp").splitlines())
    assert counts[names.index("OutRequests")] == "0"


@pytest.mark.parametrize(
    "takeover",
    [
        ["route add default dev office metric 50"],
        ["route add 0.0.0.0/1 dev office", "route add 128.0.0.0/1 dev office"],
        ["route add default dev office table 51820", "rule add not fwmark 51820 table 51820"],
    ],
    ids=["by a lower metric", "by two halves", "by a rule"],
)
def test_a_vpn_that_takes_the_default_route_is_passed_over(laptop, takeover):
    ip(laptop, "route add default via 172.20.4.1 metric 600", *takeover)
    assert printed_address(laptop) == "172.20.4.9"


def test_with_no_default_route_the_real_card_is_chosen(laptop):
    assert printed_address(laptop) == "172.20.4.9"


def test_with_no_network_it_still_starts(namespace):
    assert printed_address(namespace) == "127.0.0.1"
