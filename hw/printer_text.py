"""Text as bytes that a printer can only take for text."""

import re
import unicodedata
from collections.abc import Sequence

from hw.printer_profiles import CodePage

_CHINESE_MODE_OFF = b"\x1c."
_SELECT_CODE_PAGE = b"\x1bt"


def encoded_rows(text: str, columns: int, code_pages: Sequence[CodePage]) -> list[bytes]:
    """One row, or more if the text is too wide once spelt for this printer. They have no line ends."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(_spelling(character, code_pages) for character in unicodedata.normalize("NFC", text))
    text = text.rstrip(" ")
    if (excess := len(text) - columns) > 0:
        # A longer spelling takes its room from the padding first.
        text = re.sub(r"(?<= ) ", "", text, count=excess)
    return [_encoded(text[at : at + columns], code_pages) for at in range(0, len(text) or 1, columns)]


def _spelling(character: str, code_pages: Sequence[CodePage]) -> str:
    if not character.isascii():
        if character.isprintable() and _code_page_of(character, code_pages):
            return character
        from anyascii import anyascii

        character = anyascii(character)
    return re.sub(r"[^ -~]", " ", character)


def _code_page_of(character: str, code_pages: Sequence[CodePage]) -> CodePage | None:
    # FF is no letter to a CSN-A2, which takes it as a call to wake.
    return next(
        (
            code_page
            for code_page in code_pages
            if character.encode(code_page.codec, "ignore") not in (b"", b"\xff")
        ),
        None,
    )


def _encoded(row: str, code_pages: Sequence[CodePage]) -> bytes:
    if row.isascii():
        return row.encode()
    # Each row sets its own mode and code page, since the printer may have been reset unseen.
    data = bytearray(_CHINESE_MODE_OFF)
    selected = None
    for character in row:
        code_page = None if character.isascii() else _code_page_of(character, code_pages)
        if code_page and code_page != selected:
            selected = code_page
            data += _SELECT_CODE_PAGE + bytes([code_page.number])
        data += character.encode(code_page.codec if code_page else "ascii")
    return bytes(data)
