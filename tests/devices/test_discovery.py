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
