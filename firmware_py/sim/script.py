"""Key scripts and lists of faces, as typed on the command line."""

from collections.abc import Iterator
from typing import TextIO

from firmware_py.config.toml_file import shown
from firmware_py.errors import UserError
from hw.keys import Key

_LONGEST = 40


def parse_keys(script: str) -> list[Key]:
    for word in script.split():
        if word.upper() not in list(Key):
            raise UserError(
                f"There is no key {shown(word)}. Use 0 to 9, *, #, ROLL, GIVE and PUSH, with spaces between."
            )
    return [Key(word) for word in script.upper().split()]


def read_keys(stream: TextIO) -> Iterator[Key]:
    """Each key as soon as the space or line end after it arrives."""
    word = ""
    while character := stream.read(1):
        if not character.isspace() and len(word) <= _LONGEST:
            word += character
        else:
            yield from parse_keys(word)
            word = ""
    yield from parse_keys(word)


def parse_faces(listed: str) -> list[int]:
    words = listed.replace(",", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) <= 3 and int(word) > 0):
            raise UserError(f"--dice: no die has the face {shown(word)}. Give faces from 1 up, like 3,10,2")
    return [int(word) for word in words]
