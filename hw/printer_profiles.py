"""What each family of printer understands beyond the safe subset.

A printer prints the arguments of any command that it lacks, so everything here is opt-in.
"""

from enum import Enum, auto
from typing import NamedTuple


class Paper(Enum):
    """What came of asking a printer about its paper."""

    PRESENT = auto()
    OUT = auto()
    UNKNOWN = auto()  # The reply was late or junk, but something is there.
    SILENT = auto()  # The printer is off, or has no way to answer.


class Sensor(NamedTuple):
    """One way of asking a printer about its paper."""

    name: str
    query: bytes
    replies: dict[int, Paper]  # Any other reply is junk.
    queued: bool  # The query waits its turn behind the text.


class Profile(NamedTuple):
    """The commands that one family of printers may be sent."""

    name: str
    wake: tuple[tuple[bytes, float], ...] = ()  # Each pair is some bytes and a pause in seconds.
    heat: bytes = b""
    sensors: tuple[Sensor, ...] = ()  # They are tried in turn, until the printer answers one.
    accents: bool = False  # The printer has code pages.
    cut: bytes = b""


# A CSN-A2 never sets the bits of 0x92, and sets 0x04 when it has no paper.
_CSN_REPLIES = {byte: Paper.OUT if byte & 0x04 else Paper.PRESENT for byte in range(256) if not byte & 0x92}
# Each of the two sensors sets a pair of bits, so half a pair is junk.
_ROLL_REPLIES = {0x12: Paper.PRESENT, 0x1E: Paper.PRESENT, 0x72: Paper.OUT, 0x7E: Paper.OUT}
# Neither of the first two prints anything on a printer that lacks it, and no reply fits both.
_DLE_EOT = Sensor("DLE EOT", b"\x10\x04\x04", _ROLL_REPLIES, queued=False)
_ESC_V = Sensor("ESC v", b"\x1bv\0", _CSN_REPLIES, queued=True)
_GS_R = Sensor("GS r", b"\x1dr\0", _CSN_REPLIES, queued=True)
# The head fires 96 dots at once for 1.2 ms, with pauses of 0.4 ms. That is darker than the factory's setting.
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
