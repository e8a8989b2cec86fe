"""Plain dice: how many, which die, a modifier, which to keep, and a target."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice import book
from rules.dice.book import MOST_DICE, SIDES, Attempt, Roll, Selection, Target, Term
from rules.dice.spelling import spell
from rules.fields import mostly_one_digit
from rules.steps import Button, Fix, Listed, Mode, Number, Onward, Procedure, Toggle

_FUDGE = 9  # Its key is a size that no common die has.
_DICE = {**{sides: f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)}, _FUDGE: "Fudge"}
# Both buttons have a use at each step of plain dice, so these take the place of two more odd sizes.
_ADVANTAGE = 7
_EDGES = {_ADVANTAGE: "Advantage", 5: "Disadvantage"}
_ONE_MORE = {_ADVANTAGE: "Adv: +1 die", 5: "Disadv: +1 die"}


def _count_field(ask: str) -> Number:
    return Number("count", "Count", None, range(1, MOST_DICE + 1), fix=Fix.DICE, ask=ask)


def one_kind(caption: str) -> Procedure[Roll]:
    """Dice of one kind and a bonus, for a roll that is to be saved."""
    count = yield from mostly_one_digit(
        replace(_count_field("How many dice?"), caption=caption, new_row=True)
    )
    term, _ = yield from _die(count, " saved")
    bonus = yield Number("modifier", "Add", 0, range(-99, 100), usual=range(-20, 21), bonus=True)
    return Roll((term,), bonus)


def dice(legend: str, *, each: bool) -> Procedure[tuple[Roll, int]]:
    """The roll, and 1 for advantage or -1 for disadvantage."""
    field = _count_field("How many each?" if each else "How many dice?")
    count = yield from mostly_one_digit(replace(field, legend=legend))
    first, edge = yield from _die(count)
    terms, mark = [first], ""
    while True:
        yield Onward("Add")
        add = Number(f"modifier{mark}", "Add", 0, range(-99, 100), usual=range(-20, 21), fix=Fix.NUMBER)
        so_far = spell(Roll(tuple(terms))) if mark else ""
        number = yield replace(add, ask="A bonus, or more dice?", caption=so_far, bonus=True)
        fits = 0 < abs(number) <= MOST_DICE - sum(term.count for term in terms)
        label = f"{number:+d} {'die' if abs(number) == 1 else 'dice'}" if fits else ""
        as_dice = yield Toggle(f"dice{mark}", Button.GIVE, (label, ""))
        if not (as_dice and fits):
            break
        mark = f" {len(terms) + 1}"
        more, _ = yield from _die(abs(number), mark)
        terms.append(replace(more, sign=1 if number > 0 else -1))
    if count > 1 and not mark:
        yield Onward("Keep")
        terms = [replace(first, selection=(yield from _selection(count)))]
    yield Onward("To beat")
    return Roll(tuple(terms), number), 1 if edge == _ADVANTAGE else -bool(edge)


def _die(count: int, mark: str = "", edge: int = 0) -> Procedure[tuple[Term, int]]:
    """The dice, and the key of any advantage or disadvantage. `mark` tells it from earlier questions."""
    if (yield Mode(f"any size{mark}", Button.GIVE, ("Other size", "List"))):
        sizes = {sides: ("Sides", f"d{sides}") for sides in SIDES}
        ask = f"How many sides? {SIDES[0]} to {SIDES[-1]}"
        sides = yield Number(f"sides{mark}", "Sides", None, SIDES, words=sizes, ask=ask, new_row=bool(mark))
        return Term(count, sides), edge
    field = Listed(f"die{mark}", "Sides", None if mark else 6, _DICE if mark else {**_DICE, **_ONE_MORE})
    die = yield replace(field, ask=f"{count} of which die?", new_row=bool(mark), caption=_EDGES.get(edge, ""))
    if die in _EDGES:
        return (yield from _die(count, " 1", die))
    return Term(count, book.FUDGE_SIDES, fudge=True) if die == _FUDGE else Term(count, die), edge


def _selection(count: int) -> Procedure[Selection | None]:
    lowest = yield Mode("lowest", Button.GIVE, ("Lowest", "Highest"))
    end = "lowest" if lowest else "highest"
    words = {0: ("Keep", "all")} | {number: (end.title(), str(number)) for number in range(1, count + 1)}
    ask = f"Keep how many {end}?"
    kept = yield Number("keep", "Keep", 0, range(count + 1), fix=Fix.NUMBER, words=words, ask=ask, bonus=True)
    return Selection(drops=False, highest=not lowest, number=kept) if kept else None


def enter_target(attempts: Sequence[Attempt]) -> Procedure[list[Attempt]]:
    """A total to reach, unless the roll has named results."""
    first = attempts[0]
    usual, under = first.target or (None, False)
    number = usual
    if not first.results:
        lowest = -book.LARGEST_NUMBER if _target_is_signed(first) else 0
        allowed = range(lowest, book.LARGEST_NUMBER + 1)
        field = Number("target", "To beat", usual, allowed, usual=range(-20, 101), optional=True)
        optional = replace(field, fix=Fix.NUMBER, ask="A total to reach, if any")
        number = yield optional if usual is None else replace(field, fix=Fix.FROM_SHEET)
    # GIVE sets the direction of a typed target. Until one is typed, it is for disadvantage or minus.
    directions = ("Roll over", "Roll under") if under else ("Roll under", "Roll over")
    turned = yield Toggle("turned", Button.GIVE, ("", "") if number == usual else directions, fix=Fix.NUMBER)
    if number is None or number == usual:
        return list(attempts)
    return [each._replace(target=Target(number, under != bool(turned))) for each in attempts]


def _target_is_signed(attempt: Attempt) -> bool:
    """Whether a target for it may be below 0, so that GIVE is needed for the minus."""
    may_fall_below = any(term.fudge or term.sign < 0 for term in attempt.roll.terms)
    return not attempt.results and (may_fall_below or bool(attempt.target and attempt.target.number < 0))


def enter_edge(attempts: Sequence[Attempt], edge: int) -> Procedure[list[Attempt]]:
    """Advantage or disadvantage, on top of any `edge` that plain dice were given."""
    give, push = ("Disadv.", "Normal"), ["Advantage", "Normal"]
    if _target_is_signed(attempts[0]):
        give, push = ("", ""), ["Advantage", "Disadv.", "Normal"]
    edge -= yield Toggle("disadvantage", Button.GIVE, give)
    edge += (0, 1, -1)[(yield Toggle("advantage", Button.PUSH, tuple(push)))]
    if not edge:
        return list(attempts)
    said, changed = "advantage" if edge > 0 else "disadvantage", []
    for each in attempts:
        rolls_under = bool(each.target and each.target.under)
        tilted = book.tilted(each.roll, upwards=(edge > 0) != rolls_under)
        changed.append(each._replace(roll=tilted, edge=said, as_asked=each.roll))
    return changed
