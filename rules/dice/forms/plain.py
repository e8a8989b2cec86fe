"""Plain dice: how many, which die, a modifier, which to keep, and a target."""

from collections.abc import Mapping
from dataclasses import replace

from rules.dice.book import FUDGE_SIDES, MOST_DICE, SIDES, Keeping, Roll, Selection, Term
from rules.fields import mostly_one_digit
from rules.steps import Button, Field, Procedure, Switch

_FUDGE = 9  # Its key is a size that no common die has.
_COMMON_DICE = {**{sides: f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)}, _FUDGE: "Fudge"}
_LARGEST_TARGET = 9999


def _move_on(name: str, label: str, button: Button = Button.PUSH) -> Switch:
    """A number that could have more digits is ended by a button, which says what comes next."""
    return Switch(f"to {name}", button, (label,), early=True)


def plain_roll(legend: str = "") -> Procedure[Roll]:
    dice = range(1, MOST_DICE + 1)
    # Keep is not among the fields until there are dice to choose from.
    onward = "" if legend else "Highest or lowest: later"
    count = yield from mostly_one_digit(
        Field(
            "count", "Count", None, dice, counts_dice=True, ask="How many dice?", onward=onward, legend=legend
        )
    )
    term = yield from _die(count)
    yield _move_on("modifier", "Add")
    modifier = yield Field(
        "modifier", "Add", 0, range(-99, 100), correctable=True, ask="Modifier?", onward="PUSH moves on"
    )
    if count > 1:
        yield _move_on("keep", "Keep")
        term = replace(term, selection=(yield from _selection(count)))
    return Roll((term,), modifier)


def _die(count: int) -> Procedure[Term]:
    if (yield Switch("any size", Button.GIVE, ("Other size", "List"))):
        sizes = {sides: ("Sides", f"d{sides}") for sides in SIDES}
        ask = f"How many sides? {SIDES[0]} to {SIDES[-1]}"
        return Term(count, (yield Field("sides", "Sides", None, SIDES, words=sizes, ask=ask)))
    die = yield Field(
        "die", "Sides", 6, tuple(_COMMON_DICE), options=_COMMON_DICE, ask=f"{count} of which die?"
    )
    return Term(count, FUDGE_SIDES, fudge=True) if die == _FUDGE else Term(count, die)


def _selection(count: int) -> Procedure[Selection | None]:
    lowest = yield Switch("lowest", Button.GIVE, ("Lowest", "Highest"), correctable=True)
    end = "lowest" if lowest else "highest"
    words: Mapping[int, tuple[str, str]] = {
        0: ("Keep", "all"),
        **{number: (end.title(), str(number)) for number in range(1, count + 1)},
    }
    ask = f"Keep how many {end}?"
    kept = yield Field("keep", "Keep", 0, range(count + 1), correctable=True, words=words, ask=ask)
    return Selection(Keeping.KEEP_LOWEST if lowest else Keeping.KEEP_HIGHEST, kept) if kept else None


def target(roll: Roll, button: Button | None = Button.PUSH) -> Procedure[int | None]:
    """`button` leads here from the field before."""
    if button:
        yield _move_on("target", "Target", button)
    signed = any(term.fudge or term.sign < 0 for term in roll.terms)
    allowed = range(-_LARGEST_TARGET * signed, _LARGEST_TARGET + 1)
    value: int | None = yield Field(
        "target", "Target", None, allowed, optional=True, correctable=True, ask="A target is optional"
    )
    return value
