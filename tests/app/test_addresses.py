from ipaddress import IPv4Address

import pytest

from gridclaim.app.addresses import NetworkCard, likeliest, link_host
from gridclaim.core.errors import SetupError

LIBVIRT, WIFI = ("virbr0", "192.168.122.1"), ("wlan0", "172.20.4.9")


def choice(*cards, routed=None):
    found = [NetworkCard(name, IPv4Address(address), *flags) for name, address, *flags in cards]
    return likeliest(found, routed and IPv4Address(routed))


@pytest.mark.parametrize("name", ["wlan0", "bridge0", "Hyper-V Virtual Ethernet Adapter #2"])
def test_the_default_route_decides_even_through_a_bridge(name):
    assert choice(LIBVIRT, ("eth0", "192.168.7.2"), (name, "172.20.4.9"), routed="172.20.4.9") == "172.20.4.9"


@pytest.mark.parametrize(
    "name",
    [
        *("tun0", "tap0", "wg0", "ztabcdef12", "utun4", "ppp0", "ipsec0"),
        *("TAP-Windows Adapter V9", "WireGuard Tunnel", "Wintun Userspace Tunnel", "PANGP Virtual Ethernet"),
    ],
)
def test_a_vpn_with_the_default_route_is_passed_over(name):
    assert choice((name, "10.8.0.2"), LIBVIRT, WIFI, routed="10.8.0.2") == "172.20.4.9"


def test_a_point_to_point_card_is_a_vpn_whatever_its_name():
    assert choice(("office", "10.8.0.2", True), WIFI, routed="10.8.0.2") == "172.20.4.9"


@pytest.mark.parametrize(
    "name", ["virbr0", "docker0", "br-3f2a", "bridge100", "tun0", "VirtualBox Host-Only Ethernet Adapter"]
)
def test_with_no_default_route_a_real_card_comes_first_even_as_a_hotspot(name):
    assert choice((name, "192.168.56.2"), ("wlan0", "10.42.0.1")) == "10.42.0.1"


def test_among_unknown_cards_a_network_that_this_computer_joined_comes_first():
    assert choice(("lab", "192.168.100.1"), WIFI) == "172.20.4.9"


def test_a_vpn_is_better_than_a_network_that_no_one_else_is_on():
    assert choice(LIBVIRT, ("tun0", "172.27.0.1"), routed="172.27.0.1") == "172.27.0.1"


def test_with_no_network_the_links_are_for_this_computer():
    assert choice(("lo", "127.0.0.1"), ("eth0", "169.254.3.4")) == "127.0.0.1"


@pytest.mark.parametrize("given", ["192.168.1.20", "den", "Den.Local", "4th-floor.example", "my_pc"])
def test_a_given_address_is_used_as_a_browser_would_write_it(given):
    assert link_host(given, lan=True) == given.lower()


@pytest.mark.parametrize(
    "given",
    [
        *("", " ", "den\n", "my pc", "den..local", "-den", "dén", "x" * 64),
        *("http://den", "den:7420", "den/cube", "me@den", "::1", "[fd00::1]"),
        *(
            "192.168.1",
            "192.168.1.256",
            "192.168.01.2",
            "7420",
            "0x7f",
            "0.0.0.0",
            "224.0.0.1",
            "255.255.255.255",
        ),
    ],
)
def test_an_address_that_no_link_could_use_is_refused(given):
    with pytest.raises(SetupError, match="name or IPv4 address"):
        link_host(given, lan=True)
