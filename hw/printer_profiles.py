"""What each family of printer understands beyond the safe subset.

A printer prints the arguments of any command that it lacks, so everything here is opt-in.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Paper(Enum):
    """What came of asking a printer about its paper."""

    PRESENT = auto()
    OUT = auto()
    UNKNOWN = auto()  # The reply was late or junk, but something is there.
    SILENT = auto()  # The printer is off, or has no way to answer.


class Sensor(NamedTuple):
    name: str
    query: bytes
    meaning: Callable[[int], Paper]
    queued: bool  # The query waits its turn behind the text.


class Profile(NamedTuple):
    name: str
    wake: tuple[tuple[bytes, float], ...] = ()  # Each step is some bytes and a pause in seconds.
    heat: bytes = b""
    sensors: tuple[Sensor, ...] = ()  # They are tried in turn, until the printer answers one.
    accents: bool = False  # It has code pages.
    cut: bytes = b""


def _csn_status(reply: int) -> Paper:
    if reply & 0x92:
        return Paper.UNKNOWN
    return Paper.OUT if reply & 0x04 else Paper.PRESENT


def _roll_status(reply: int) -> Paper:
    # Each of the two sensors sets a pair of bits, so half a pair is junk.
    if reply in (0x12, 0x1E):
        return Paper.PRESENT
    return Paper.OUT if reply in (0x72, 0x7E) else Paper.UNKNOWN


# Neither of the first two prints anything on a printer that lacks it, and no reply fits both.
_DLE_EOT = Sensor("DLE EOT", b"\x10\x04\x04", _roll_status, queued=False)
_ESC_V = Sensor("ESC v", b"\x1bv\0", _csn_status, queued=True)
_GS_R = Sensor("GS r", b"\x1dr\0", _csn_status, queued=True)
# This fires 96 dots at once for 1.2 ms, with pauses of 0.4 ms, which is darker than the factory's setting.
_HEAT = b"\x1b7" + bytes([11, 120, 40])

PROFILES: dict[str, Profile] = {
    profile.name: profile
    for profile in (
        Profile("auto", sensors=(_DLE_EOT, _ESC_V)),
        Profile("safe"),
        Profile(
            "csn-a2-old",
            wake=((b"\xff", 0.01), *[(b"\0", 0.01)] * 10),
            heat=_HEAT,
            sensors=(_GS_R,),
        ),
        Profile(
            "csn-a2-2.68",
            wake=((b"\xff", 0.05), (b"\x1b8\0\0", 0.0)),
            heat=_HEAT,
            sensors=(_ESC_V,),
            accents=True,
        ),
        Profile("csn-a2-2.168", sensors=(_DLE_EOT,), accents=True),
        Profile("epson", sensors=(_DLE_EOT,), accents=True, cut=b"\x1dVB\0"),
    )
}
