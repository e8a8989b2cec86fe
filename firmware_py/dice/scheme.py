"""Dice that anyone can check: a chain of keys, and the faces that each gives. See docs/play/dice.md."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count

KEY_BYTES = 16
CHAIN_LENGTH = 2000
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's has no letter to mistake for a digit.


def key_before(position: int, key: bytes) -> bytes:
    """The dice key that comes before the one at this position. Nobody can work out the one after."""
    return hashlib.sha256(position.to_bytes(4, "big") + key).digest()[:KEY_BYTES]


def chain(secret: bytes, length: int = CHAIN_LENGTH) -> list[bytes]:
    """Keys by position. Key 0 is the commitment, and the last is the secret."""
    keys = [secret]
    for position in range(length, 0, -1):
        keys.append(key_before(position, keys[-1]))
    return keys[::-1]


def sample(stream: Iterable[int], sides: int) -> Iterator[int]:
    """Faces from bytes. The bytes that would favour the low faces are skipped."""
    if not 1 <= sides <= 256:
        raise ValueError(f"one byte cannot give a face of a d{sides}")
    limit = 256 - 256 % sides
    return (byte % sides + 1 for byte in stream if byte < limit)


def faces(key: bytes, cut: str, sides: int) -> Iterator[int]:
    """The endless faces that a dice key and a cut give."""
    blocks = (hmac.digest(key, f"{cut}:{block}".encode("ascii"), "sha256") for block in count())
    return sample((byte for block in blocks for byte in block), sides)


def key_line(position: int, key: bytes) -> str:
    """A dice key as the paper has it: its position, and the key as one base-32 number."""
    number = int.from_bytes(key, "big")
    return f"{position:04d} " + "".join(_ALPHABET[number >> shift & 31] for shift in range(125, -1, -5))
