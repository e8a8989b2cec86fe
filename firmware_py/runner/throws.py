"""A throw's entry in the record, and its lines on the slip."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from firmware_py import slip
from firmware_py.dice import scheme
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.record.stored_play import StoredHand
from firmware_py.runner.piles import Faces
from hw.printed_line import PrintedLine
from rules.steps import Hand, Throw
from rules.words import Dice, Line, Text

_SOURCES = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
FUDGE_AS_D6 = "Fudge dice are written as d6:  minus 1, blank 3, plus 5"


def draw(hand: Hand, stream: Iterator[int]) -> Faces:
    faces: list[int] = []
    while needed := hand.needs(faces):
        faces += [next(stream) for _ in range(needed)]
    return tuple(faces)


def dice_lines(hands: Iterable[tuple[Hand, Faces]], die: str = "") -> list[PrintedLine]:
    """In the order thrown, which is the order that the key gives them in. The `die` ends the last row."""
    lines: list[Line] = []
    for hand, faces in hands:
        lines += [Text(hand.label), *hand.rows(faces)]
    if die and isinstance(last := lines[-1], Dice):
        lines[-1] = replace(last, total=die)
    return slip.lay_out(lines)


def throw_draft(
    throw: Throw, due: Sequence[StoredHand], faces: Mapping[int, Faces], source: Mapping[str, Any]
) -> Draft:
    """It has those of the throw's hands that `faces` has the places of."""
    hands, listed = [], []
    for at, own in faces.items():
        hand = throw.hands[at]
        if hand.fudge and source.get("typed") == "real":
            # They print as numbers that nobody typed. Only the label may say why, or verify objects.
            hand = replace(hand, label=f"{hand.label}  {FUDGE_AS_D6}")
        hands.append((hand, own))
        where = {"index": due[at].place, "shape": due[at].shape}
        listed.append(where | {"seat": hand.seat, "label": hand.label, "count": len(own)})
    if "key" in source:  # Nobody can check a key's faces without knowing the die.
        die, proof = f"d{throw.sides}", scheme.key_line(source["position"], bytes.fromhex(source["key"]))
    else:
        die, proof = "", _SOURCES[source["typed"]]
    lines = [*dice_lines(hands, die), *slip.lay_out([Text(proof)])]
    fields = {"faces": [face for own in faces.values() for face in own], "sides": throw.sides, **source}
    return Draft(Kind.THROW, lines, {"hands": listed}, fields)
