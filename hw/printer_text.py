"""Text as bytes that a printer can only take for text."""

import re
import unicodedata

_CHINESE_MODE_OFF = b"\x1c."
# These code pages have the same numbers on every make. The Cyrillic ones do not.
_CODE_PAGES = {"cp1252": b"\x1bt\x10", "cp852": b"\x1bt\x12", "cp437": b"\x1bt\0"}


def encoded_rows(text: str, columns: int, *, accents: bool) -> list[bytes]:
    """The text as one row, or more if it is too wide once spelt for this printer. Rows have no line ends."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(_spelling(character, accents) for character in unicodedata.normalize("NFC", text))
    text = text.rstrip(" ")
    excess = len(text) - columns
    if excess > 0:
        # A longer spelling takes its room from the padding first.
        text = re.sub(r"(?<= ) ", "", text, count=excess)
    starts = range(0, len(text) or 1, columns)  # Even an empty text has a row.
    return [_encoded(text[start : start + columns]) for start in starts]


def _spelling(character: str, accents: bool) -> str:
    """The character itself if the printer has it, or else the nearest thing in ASCII."""
    from anyascii import anyascii

    if accents and character.isprintable() and _codec_of(character):
        return character
    return re.sub(r"[^ -~]", " ", anyascii(character))


def _codec_of(character: str) -> str | None:
    """The first code page that has this character, if any does."""
    # FF is no letter to a CSN-A2, which takes it as a call to wake.
    return next((codec for codec in _CODE_PAGES if character.encode(codec, "ignore").strip(b"\xff")), None)


def _encoded(row: str) -> bytes:
    if row.isascii():
        return row.encode()
    # Each row sets its own mode and code page, since the printer may have been reset unseen.
    data = _CHINESE_MODE_OFF
    selected = None
    for character in row:
        codec = None if character.isascii() else _codec_of(character)
        if codec and codec != selected:
            data += _CODE_PAGES[codec]
            selected = codec
        data += character.encode(selected or "ascii")
    return data
