import sys

from support import GRIDCLAIM

WLED = """
import http.server, zeroconf

class Info(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path == "/json/info" else 404)
        self.end_headers()
        self.wfile.write(b'{"leds": {"count": 920}}')

server = http.server.HTTPServer(("127.0.0.1", 8123), Info)
network = zeroconf.Zeroconf(ip_version=zeroconf.IPVersion.V4Only)
for name, port in (("cube", 8123), ("mute", 8124)):
    kind = "_wled._tcp.local."
    network.register_service(zeroconf.ServiceInfo(kind, f"{name}.{kind}", port, parsed_addresses=["127.0.0.1"]))
print(flush=True)
server.serve_forever()
"""


def test_controllers_are_found_on_request_with_their_led_counts(namespace):
    namespace.start(sys.executable, "-c", WLED).stdout.readline()
    assert namespace.run(*GRIDCLAIM, "cube", "--discover").splitlines() == [
        "ddp://127.0.0.1  cube, 920 LEDs",
        "ddp://127.0.0.1  mute",
    ]


def test_nothing_is_broadcast_unless_asked(namespace, tmp_path):
    namespace.add_cable()
    namespace.run("ip", "route", "add", "default", "dev", "near")
    urls = [f"--output={protocol}://{namespace.ADDRESS}" for protocol in ("ddp", "sacn", "artnet")]
    capture = tmp_path / "capture.pcap"
    with namespace.capturing(40, capture):
        namespace.start(*GRIDCLAIM, "cube", "--lan", "--no-browser", *urls)
    sent_to = namespace.run("tshark", "-r", capture, "-T", "fields", "-e", "ip.dst", "-e", "udp.dstport")
    assert set(sent_to.splitlines()) == {f"{namespace.ADDRESS}\t{port}" for port in (4048, 5568, 6454)}
