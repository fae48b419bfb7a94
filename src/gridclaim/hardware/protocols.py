"""RGB bytes as the packets of each LED protocol. `count` numbers the frames, from 0."""

import struct
from collections.abc import Iterator

PORTS = {"ddp": 4048, "sacn": 5568, "artnet": 6454}
PIXELS_A_UNIVERSE = 170
UNIVERSES = {"sacn": range(1, 64_000), "artnet": range(32_768)}

_DDP_CHUNK = 1440  # A multiple of 3: WLED misplaces a pixel that is split between packets.
_DDP_VERSION, _DDP_PUSH, _DDP_RGB, _DDP_DISPLAY = 0x40, 0x01, 0x0B, 1
_ACN_FLAGS, _SACN_PRIORITY = 0x7000, 100
_ART_DMX, _ART_VERSION = 0x5000, 14


def ddp(rgb: bytes, count: int) -> Iterator[bytes]:
    for offset in range(0, len(rgb), _DDP_CHUNK):
        chunk = rgb[offset : offset + _DDP_CHUNK]
        flags = _DDP_VERSION | (_DDP_PUSH if offset + len(chunk) == len(rgb) else 0)
        yield (
            struct.pack("!BBBBLH", flags, count % 15 + 1, _DDP_RGB, _DDP_DISPLAY, offset, len(chunk)) + chunk
        )


def sacn(rgb: bytes, count: int, first_universe: int, source_id: bytes) -> Iterator[bytes]:
    """E1.31 data packets: three nested layers, each of which begins with its length and its vector."""
    for universe, channels in _universes(rgb, first_universe):
        values = _acn_layer(struct.pack("!BBHHHB", 2, 0xA1, 0, 1, len(channels) + 1, 0) + channels)
        framing = struct.pack("!L64sBHBBH", 2, b"gridclaim", _SACN_PRIORITY, 0, count % 256, 0, universe)
        root = struct.pack("!L16s", 4, source_id) + _acn_layer(framing + values)
        yield struct.pack("!HH12s", 16, 0, b"ASC-E1.17") + _acn_layer(root)


def artnet(rgb: bytes, count: int, first_universe: int) -> Iterator[bytes]:
    for universe, channels in _universes(rgb, first_universe):
        even = channels + bytes(len(channels) % 2)  # Art-Net allows only even lengths.
        yield (
            struct.pack("<8sH", b"Art-Net", _ART_DMX)
            + struct.pack("!HBB", _ART_VERSION, count % 255 + 1, 0)
            + struct.pack("<H", universe)
            + struct.pack("!H", len(even))
            + even
        )


def adalight(rgb: bytes) -> bytes:
    high, low = divmod(len(rgb) // 3 - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + rgb


def _acn_layer(body: bytes) -> bytes:
    return struct.pack("!H", _ACN_FLAGS | len(body) + 2) + body


def _universes(rgb: bytes, first: int) -> Iterator[tuple[int, bytes]]:
    size = 3 * PIXELS_A_UNIVERSE
    return enumerate((rgb[offset : offset + size] for offset in range(0, len(rgb), size)), first)
