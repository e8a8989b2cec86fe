"""Making what is written outlast a power cut, and knowing afterwards whether it is whole."""

import os
import zlib
from pathlib import Path


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the card or the stick."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def checksum(body: bytes) -> bytes:
    """The CRC-32 of some bytes, as eight hex digits."""
    return b"%08x" % zlib.crc32(body)
