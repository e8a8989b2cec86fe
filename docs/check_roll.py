"""Check one roll from the paper alone. Give "" as CUT if the dice were not cut.

python3 check_roll.py "KEY 0'S LINE" "THE ROLL'S KEY LINE" CUT DIE "FACES"

DIE is d2 to d100, d% or dF. Mixed dice have more key lines: add "KEY LINE" DIE "FACES" for each later one.
A key line's FACES are the dice above it, up to the key line before.
"""

import hashlib
import hmac
import re
import sys
from typing import NoReturn

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def read_key(line: str) -> tuple[int, bytes]:
    text = "".join(line.upper().translate(str.maketrans("OIL", "011")).split())
    if not re.fullmatch(f"[0-9]{{4}}[0-7][{ALPHABET}]{{25}}", text):
        sys.exit(f"Cannot read {line!r}: a key line is 4 digits, then 26 letters and digits.")
    number = sum(ALPHABET.index(letter) * 32**place for place, letter in enumerate(reversed(text[4:])))
    return int(text[:4]), number.to_bytes(16, "big")


def read_sides(die: str) -> int:
    size = die.lower().removeprefix("d")
    size = {"%": "100", "f": "6"}.get(size, size)
    if size not in map(str, range(2, 101)):
        sys.exit(f"Cannot read {die!r}: a die is d2 to d100, d% or dF.")
    return int(size)


def split_throws(words: list[str]) -> list[list[str]]:
    """Each throw is a key line, a die and faces. The faces may be several words, up to the next key line."""
    throws: list[list[str]] = []
    for word in words:
        if not throws or (len(throws[-1]) > 2 and re.search(r"^\s*\w{4}\s*\w{20}", word)):
            throws.append([])
        throws[-1].append(word)
    return throws


def no_match(found: str, suspects: str) -> NoReturn:
    sys.exit(f"No match: {found}.\nThat is most often a mistake in typing, so look again at {suspects}.")


def check(first_line: str, roll_line: str, cut: str, die: str, printed: str) -> int:
    """Returns the position of the throw's key."""
    (start, commitment), (position, key) = read_key(first_line), read_key(roll_line)
    shown = [int(face) for face in re.findall(r"\b[0-9]+", printed)]
    if start or not position or not shown or not re.fullmatch("[0-9]*", cut):
        sys.exit(__doc__)
    earlier = key
    for i in range(position, 0, -1):
        earlier = hashlib.sha256(i.to_bytes(4, "big") + earlier).digest()[:16]
    if earlier != commitment:
        no_match(f"key {position} does not lead back to that key 0", "both lines, and for a later key 0")
    sides, block = read_sides(die), 0
    faces: list[int] = []
    while len(faces) < len(shown):
        stream = hmac.digest(key, f"{cut}:{block}".encode(), "sha256")
        faces += [byte % sides + 1 for byte in stream if byte < 256 - 256 % sides]
        block += 1
    if faces[: len(shown)] != shown:
        found = f"with this cut, key {position} as a d{sides} gives {faces[: len(shown)]}, not {shown}"
        no_match(found, "the die, the faces and the cut")
    return position


def check_throws(first_line: str, cut: str, throws: list[list[str]]) -> None:
    if any(len(throw) < 3 for throw in throws):
        sys.exit(__doc__)
    positions = [check(first_line, line, cut, die, " ".join(faces)) for line, die, *faces in throws]
    if positions != list(range(positions[0], positions[0] + len(positions))):
        no_match(f"the keys of one roll go up by one, and these are {positions}", "which key lines you gave")
    for position in positions:
        print(f"Good: key {position} leads back to key 0, and gives the faces that you typed.")


if __name__ == "__main__":
    if len(sys.argv) < 6:
        sys.exit(__doc__)
    first_line, roll_line, cut, *rest = sys.argv[1:]
    check_throws(first_line, cut, split_throws([roll_line, *rest]))
