"""A throw's entry in the record, and its lines on the slip."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from firmware_py import slip
from firmware_py.dice import scheme
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.runner.piles import Faces, Pile, Shape
from hw.printed_line import PrintedLine
from rules.steps import Hand
from rules.words import Dice, Line, Text

_SOURCES = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
FUDGE_AS_D6 = "Fudge dice are written as d6:  minus 1, blank 3, plus 5"


class Landed(NamedTuple):
    place: int
    shape: Shape | None
    hand: Hand
    faces: Faces


def draw(hand: Hand, stream: Iterator[int]) -> Faces:
    faces: list[int] = []
    while needed := hand.needs(faces):
        faces += [next(stream) for _ in range(needed)]
    return tuple(faces)


def piled(dice: Mapping[int, Pile], sides: int, landed: Iterable[Landed]) -> dict[int, Pile]:
    """A play's piles, with these dice added."""
    piles = dict(dice)
    for place, shape, _, faces in landed:
        piles[place] = piles[place].plus(faces) if place in piles else Pile(sides, faces, shape)
    return piles


def dice_lines(hands: Iterable[tuple[Hand, Faces]], die: str = "") -> list[PrintedLine]:
    """In the order thrown, which is the order that the key gives them in. The `die` ends the last row."""
    lines: list[Line] = []
    for hand, faces in hands:
        lines += [Text(hand.label), *hand.rows(faces)]
    if die and isinstance(last := lines[-1], Dice):
        lines[-1] = replace(last, total=die)
    return slip.lay_out(lines)


def _explained(hand: Hand) -> Hand:
    """Real Fudge dice print as numbers that nobody typed. Only the label may say why, or verify objects."""
    return replace(hand, label=f"{hand.label}  {FUDGE_AS_D6}") if hand.fudge else hand


def throw_draft(sides: int, hands: Sequence[Landed], source: Mapping[str, Any]) -> Draft:
    if source.get("typed") == "real":
        hands = [each._replace(hand=_explained(each.hand)) for each in hands]
    if "key" in source:
        proof = scheme.key_line(source["position"], bytes.fromhex(source["key"]))
    else:
        proof = _SOURCES[source["typed"]]
    listed = [
        {"index": index, "seat": hand.seat, "label": hand.label, "count": len(faces), "shape": shape}
        for index, shape, hand, faces in hands
    ]
    flat = [face for each in hands for face in each.faces]
    die = f"d{sides}" if "key" in source else ""  # Nobody can check a key's faces without it.
    lines = [*dice_lines((each[2:] for each in hands), die), *slip.lay_out([Text(proof)])]
    return Draft(Kind.THROW, lines, {"hands": listed}, {"faces": flat, "sides": sides, **source})
