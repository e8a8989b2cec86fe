"""Dice and their sums, so that every number can be followed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.rustbelt.book.sides import Attempt, Roller, Side
from rules.steps import Hand
from rules.words import Dice, Line, Lines, Row, Text

UNNAMED = "Attribute"  # A score that was typed has no other name.
_SLIP_COLUMNS = 32


def added(terms: Sequence[int]) -> str:
    """A sum written out, as in "10 + 8 = 18". One term is written by itself."""
    written = " + ".join(map(str, terms)).replace("+ -", "- ")
    return f"{written} = {sum(terms)}" if len(terms) > 1 else written


def hand(roller: Roller) -> Hand:
    label = f"{roller.name}  {roller.attribute_name} {roller.attribute}"
    if roller.advantage:
        label += f"  Advantage {roller.advantage}"
    tight = label.replace("  ", " ")
    if len(tight) <= _SLIP_COLUMNS < len(label):  # Single spaces keep the label to one line of the slip.
        label = tight
    return Hand(roller.seat, roller.dice, label, hits=None)


def short_name(side: Side) -> str:
    """A side's name for the screen, where allies go by the first of them."""
    return f"{side.team[0].name} & co" if len(side.team) > 1 else side.name


def total(side: Side) -> str:
    """A lone roller's best die and attribute, or the Performances of allies, and what they come to."""
    if len(side.team) > 1:
        return added([each.performance for each in side.members])
    [roller] = side.team
    if roller.effect:
        return f"{roller.attribute_name} = {side.performance}"
    return added((*side.best_dice, roller.attribute))


def dice(side: Side) -> Dice:
    """A lone roller's dice, or the best die of each member."""
    if len(side.team) == 1:
        return hand(side.team[0]).dice(side.faces[0])
    return Dice(side.best_dice, marked=frozenset(range(len(side.best_dice))))


def dice_row(side: Side, note: str = "") -> Line:
    """A side's name, dice and sum."""
    if not side.best_dice:
        return Row(short_name(side), f"{total(side)}  {note}".strip())
    attributes = sum(roller.attribute for roller in side.team)
    return replace(dice(side), label=short_name(side), total=f"+{attributes}={side.performance}", note=note)


def _against(attempt: Attempt) -> Text:
    """A check's sum, against its Challenge if it has one."""
    side, challenge = attempt.side, attempt.challenge
    if attempt.helper:
        return Text(f"{added((side.performance, attempt.helper.performance))} against {challenge}")
    if attempt.hinderer:
        return Text(f"{side.performance} against {added((challenge, attempt.hinderer.performance))}")
    return Text(f"{total(side)} against {challenge}" if challenge else total(side))


def on_screen(attempt: Attempt, note: str = "") -> Lines:
    """A check's dice and sum, with any `note`, such as what is owed.

    Allies get a row each, as does the Rust. A note then takes the room of the sum's working.
    """
    side = attempt.side
    if rust := attempt.helper or attempt.hinderer:
        rows = map(dice_row, (side, rust))
    elif len(side.team) > 1:
        rows = map(dice_row, side.members)
    else:
        lines = (dice(side) if side.best_dice else dice_row(side), _against(attempt))
        return (*lines, Row(side.name, note, bold=True)) if note else lines
    if note:
        return *rows, Row(f"{attempt.performance} against {attempt.target}", note)
    return *rows, _against(attempt)


def on_paper(side: Side) -> Lines:
    """Each member's sum, and for allies what those come to."""
    allies = side.members if len(side.team) > 1 else []
    return tuple(Row(each.name, total(each)) for each in (*allies, side))


def burden(roller: Roller) -> str:
    """The Influences and Injuries that someone rolls under, in a few words however many there are."""
    kinds = ((roller.influences, "Influence", "Influences"), (roller.injuries, "Injury", "Injuries"))
    words = []
    for values, singular, plural in kinds:
        if values:
            words.append(f"{singular} {values[0]}" if len(values) == 1 else f"{len(values)} {plural}")
    return ", ".join(words)


def reminders(rollers: Iterable[Roller], *, named: bool = True, small: bool = False) -> Lines:
    """A line for each of these rollers who has an Influence or an Injury."""
    lines = []
    for roller in rollers:
        if words := burden(roller):
            lines.append(Row(roller.name, f"has {words}", small) if named else Text(f"Under {words}", small))
    return tuple(lines)
