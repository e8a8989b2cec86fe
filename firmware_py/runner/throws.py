"""A throw's entry in the record, and its lines on the slip."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from firmware_py import slip
from firmware_py.dice import scheme
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.runner.replay import Faces
from hw.printed_line import PrintedLine
from rules.steps import Hand
from rules.words import Line, Text

_SOURCES = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}


def draw(hand: Hand, stream: Iterator[int]) -> Faces:
    faces: list[int] = []
    while needed := hand.needs(faces):
        faces += [next(stream) for _ in range(needed)]
    return tuple(faces)


def dice_lines(hands: Iterable[tuple[Hand, Faces]]) -> list[PrintedLine]:
    """In the order thrown, which is the order that the key gives them in."""
    lines: list[Line] = []
    for hand, faces in hands:
        lines += [Text(hand.label), *hand.rows(faces)]
    return slip.lay_out(lines)


def throw_draft(sides: int, hands: Mapping[int, tuple[Hand, Faces]], source: Mapping[str, Any]) -> Draft:
    if "key" in source:
        proof = scheme.key_line(source["position"], bytes.fromhex(source["key"]))
    else:
        proof = _SOURCES[source["typed"]]
    listed = [
        {"index": index, "seat": hand.seat, "label": hand.label, "count": len(faces)}
        for index, (hand, faces) in hands.items()
    ]
    flat = [face for _, faces in hands.values() for face in faces]
    lines = [*dice_lines(hands.values()), *slip.lay_out([Text(proof)])]
    return Draft(Kind.THROW, lines, {"hands": listed}, {"faces": flat, "sides": sides, **source})
