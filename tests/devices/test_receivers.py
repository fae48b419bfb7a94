"""E1.31 and Art-Net, as Wireshark decodes them and as the Open Lighting Architecture receives them."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from cube_support import CHAIN
from support import until

SEND = """
import sys
from cube_support import showing_chain
with showing_chain(sys.argv[1]):
    sys.stdin.read()
"""
FETCH = """
import http.client, sys
link = http.client.HTTPConnection("127.0.0.1", 9090)
for universe in sys.argv[1:]:
    link.request("GET", f"/get_dmx?u={universe}")
    print(link.getresponse().read().decode().replace("\\n", ""))
"""
TSHARK_SETTINGS = (
    "acn.dmx_enable:TRUE",
    "acn.dmx_display_zeros:TRUE",
    "dmx_chan.dmx_disp_chan_val_type:Hexadecimal",
)
OLA_PLUGINS = """artnet dummy e131 espnet ftdidmx gpio karate kinet milinst opendmx openpixelcontrol osc
pathport renard sandnet shownet spi spidmx stageprofi uartdmx usbdmx usbserial"""


def send(namespace, url):
    namespace.start(sys.executable, "-c", SEND, f'[[output]]\nurl = "{url}"\nuniverse = 1')


@pytest.mark.parametrize(
    ("protocol", "port", "universe_field", "data_field"),
    [
        ("sacn", 5568, "acn.dmx.universe", "acn.dmx.data"),
        ("artnet", 6454, "artnet.output.universe", "dmx_chan.dmx_data"),
    ],
)
def test_wireshark_decodes_every_byte(namespace, tmp_path, protocol, port, universe_field, data_field):
    listen = (
        f"import socket; s = socket.socket(type=2); s.bind(('127.0.0.1', {port})); print(flush=True); input()"
    )
    namespace.start(sys.executable, "-c", listen).stdout.readline()
    capture = tmp_path / "capture.pcap"
    with namespace.capturing(12, capture):
        send(namespace, f"{protocol}://127.0.0.1")
    settings = [word for setting in TSHARK_SETTINGS for word in ("-o", setting)]
    decoded = namespace.run("tshark", "-r", capture, "--enable-heuristic", "acn", *settings, "-T", "pdml")
    assert "_ws.malformed" not in decoded
    universes = {}
    for packet in ElementTree.fromstring(decoded).iter("packet"):
        universe = int(packet.find(f".//*[@name='{universe_field}']").get("show"))
        # E1.31's table has a row of headings first.
        rows = packet.findall(f".//*[@name='{data_field}']")
        shown = " ".join(row.get("showname").partition(":")[2] for row in rows[protocol == "sacn" :])
        universes[universe] = bytes(int(value, 16) for value in re.findall(r"\w+", shown))
    assert b"".join(universes[universe] for universe in range(1, 7)) == CHAIN


@pytest.fixture
def ola_folder():
    with tempfile.TemporaryDirectory() as folder:  # olad refuses root, and nobody cannot enter tmp_path.
        shutil.chown(folder, "nobody")
        yield Path(folder)


def start_ola(namespace, folder, plugin):
    """Only one plugin is on, so that olad opens no device of this machine."""
    namespace.add_cable()
    for other in OLA_PLUGINS.split():
        (folder / f"ola-{other}.conf").write_text("enabled = false\n")
    (folder / f"ola-{plugin}.conf").write_text(f"enabled = true\ninput_ports = 6\nip = {namespace.ADDRESS}\n")
    as_nobody = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
    namespace.start(*as_nobody, "olad", "--config-dir", folder, "--no-register-with-dns-sd")
    until(lambda: namespace.run("ss", "--no-header", "--listening", "--tcp", "sport = 9090"))
    [device] = until(lambda: re.findall(r"Device (\d+):", namespace.run("ola_dev_info")))
    return device


# An Art-Net node has four ports, so six universes take two rounds.
@pytest.mark.parametrize(
    ("protocol", "plugin", "universes"),
    [("sacn", "e131", range(1, 7)), ("artnet", "artnet", range(1, 5)), ("artnet", "artnet", range(5, 7))],
)
def test_ola_receives_every_byte(ola_folder, namespace, protocol, plugin, universes):
    device = start_ola(namespace, ola_folder, plugin)
    for port, universe in enumerate(universes):
        namespace.run("ola_patch", "--device", device, "--port", port, "--input", "--universe", universe)
    send(namespace, f"{protocol}://{namespace.ADDRESS}")

    def received():
        answers = namespace.run(sys.executable, "-c", FETCH, *universes).splitlines()
        frames = [bytes(json.loads(answer)["dmx"]) for answer in answers]
        return all(frames) and frames

    assert until(received) == [CHAIN[510 * (universe - 1) : 510 * universe] for universe in universes]
