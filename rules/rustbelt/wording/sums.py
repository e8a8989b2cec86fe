"""Dice and their sums, so that every number can be followed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.rustbelt.book.sides import Attempt, Roller, Side
from rules.steps import Hand
from rules.words import Dice, Line, Lines, Row, Text

UNNAMED = "Attribute"  # A score that was typed has no other name.
_SLIP_COLUMNS = 32


def added(terms: Sequence[int]) -> str:
    """10 and 8 are written as "10 + 8 = 18", and a number by itself as it is."""
    written = " + ".join(map(str, terms)).replace("+ -", "- ")
    return f"{written} = {sum(terms)}" if len(terms) > 1 else written


def hand(roller: Roller) -> Hand:
    label = f"{roller.name}  {roller.attribute_name} {roller.attribute}"
    label += f"  Advantage {roller.advantage}" if roller.advantage else ""
    if len(tight := label.replace("  ", " ")) <= _SLIP_COLUMNS < len(label):
        label = tight
    return Hand(roller.seat, roller.dice, label, hits=None)


def short_name(side: Side) -> str:
    """On the screen, allies go by the first of them."""
    return f"{side.team[0].name} & co" if side.team[1:] else side.name


def _best_dice(side: Side) -> Dice:
    return Dice(side.best_dice, frozenset(range(len(side.best_dice))))


def _terms(side: Side) -> tuple[int, int]:
    """What the dice gave, and what the attributes did."""
    return sum(side.best_dice), sum(roller.attribute for roller in side.team)


def total(side: Side) -> str:
    """A lone roller's best die and attribute, or the Performances of allies, and what they come to."""
    if len(side.team) > 1:
        return added([each.performance for each in side.members])
    return added(_terms(side)) if side.best_dice else f"{side.team[0].attribute_name} = {side.performance}"


def dice(side: Side) -> Dice:
    """A lone roller's dice, or the best die of each member."""
    return hand(side.team[0]).dice(side.faces[0]) if len(side.team) == 1 else _best_dice(side)


def dice_row(side: Side, note: str = "") -> Line:
    """A side's name, dice and sum."""
    if not side.best_dice:
        return Row(short_name(side), f"{total(side)}  {note}".strip())
    return replace(
        dice(side), label=short_name(side), total=f"+{_terms(side)[1]}={side.performance}", note=note
    )


def on_screen(attempt: Attempt, note: str = "") -> Lines:
    """Allies get a line each. With a `note`, such as what is owed, the sum of several is told in brief."""
    side, challenge = attempt.side, attempt.challenge
    rust = attempt.helper or attempt.hinderer
    if attempt.helper:
        against = f"{added((side.performance, attempt.helper.performance))} against {challenge}"
    elif attempt.hinderer:
        against = f"{side.performance} against {added((challenge, attempt.hinderer.performance))}"
    else:
        against = total(side) + (f" against {challenge}" if challenge else "")
    if not (rust or side.team[1:]):
        last = [Row(side.name, note, bold=True)] if note else []
        return dice(side) if side.best_dice else dice_row(side), Text(against), *last
    rows = map(dice_row, (side, rust) if rust else side.members)
    return *rows, Row(f"{attempt.performance} against {attempt.target}", note) if note else Text(against)


def on_paper(side: Side) -> Lines:
    """Each member's sum, and for allies what those come to."""
    allies = side.members if len(side.team) > 1 else []
    return tuple(Row(each.name, total(each)) for each in (*allies, side))


def burden(roller: Roller) -> str:
    """The Influences and Injuries that someone rolls under, in a few words however many there are."""
    kinds = ((roller.influences, "Influence", "Influences"), (roller.injuries, "Injury", "Injuries"))
    words = (f"{len(has)} {many}" if has[1:] else f"{one} {has[0]}" for has, one, many in kinds if has)
    return ", ".join(words)


def reminders(rollers: Iterable[Roller], *, named: bool = True, small: bool = False) -> Lines:
    return tuple(
        Row(roller.name, f"has {words}", small) if named else Text(f"Under {words}", small)
        for roller in rollers
        if (words := burden(roller))
    )
