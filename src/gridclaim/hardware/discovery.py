"""Find WLED controllers. This is the only code that multicasts, and it runs only on request."""

import http.client
import time
from dataclasses import dataclass

from gridclaim.core.errors import FormatError, GridclaimError
from gridclaim.formats.syntax.fields import parse_object, required
from gridclaim.hardware.device import library

SERVICE = "_wled._tcp.local."
_ANSWER_SECONDS, _LONGEST_ANSWER = 2, 65_536


@dataclass(frozen=True, order=True)
class Controller:
    name: str
    address: str
    leds: int | None


def discover(seconds: float = 3.0) -> list[Controller]:
    zeroconf = library("zeroconf", "Finding controllers")
    names: set[str] = set()
    try:
        with zeroconf.Zeroconf(ip_version=zeroconf.IPVersion.V4Only) as network:
            with zeroconf.ServiceBrowser(network, SERVICE, handlers=[lambda name, **_: names.add(name)]):
                time.sleep(seconds)
            services = [network.get_service_info(SERVICE, name, 1000 * _ANSWER_SECONDS) for name in names]
    except (OSError, RuntimeError) as error:
        raise GridclaimError(f"the network cannot be searched: {error}") from None
    return sorted(
        Controller(service.name.removesuffix(f".{SERVICE}"), address, _led_count(address, service.port))
        for service in filter(None, services)
        for address in service.parsed_addresses(zeroconf.IPVersion.V4Only)[:1]
    )


def _led_count(address: str, port: int) -> int | None:
    connection = http.client.HTTPConnection(address, port, timeout=_ANSWER_SECONDS)
    try:
        connection.request("GET", "/json/info")
        info = parse_object(connection.getresponse().read(_LONGEST_ANSWER))
        return required(required(info, "leds", dict), "count", int)
    except (OSError, http.client.HTTPException, FormatError):
        return None
    finally:
        connection.close()
