"""Plain dice: how many, which die, a modifier, which to keep, and a target."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice import book
from rules.dice.book import MOST_DICE, SIDES, Attempt, Roll, Selection, Target, Term
from rules.dice.spelling import spell
from rules.fields import enter_small_number
from rules.steps import Button, Fix, Listed, Mode, Number, Onward, Procedure, Toggle

_FUDGE = 9  # Its key is a size that no common die has.
_DICE = {**{sides: f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)}, _FUDGE: "Fudge"}
# An edge is 1 for advantage, -1 for disadvantage and 0 for neither.
_EDGE_NAMES = {1: "Advantage", -1: "Disadvantage"}
# Both buttons have a use at each field of plain dice, so the edges have the keys of two more odd sizes.
_EDGE_OF_KEY = {7: 1, 5: -1}
_EDGE_OPTIONS = {7: "Adv: +1 die", 5: "Disadv: +1 die"}
_EDGE_OF_PRESSES = (0, 1, -1)  # PUSH goes through the edges in this order.


def _count_field(ask: str) -> Number:
    return Number("count", "Count", None, range(1, MOST_DICE + 1), fix=Fix.DICE, ask=ask)


def one_kind(caption: str) -> Procedure[Roll]:
    """Ask for dice of one kind and a bonus, for a roll that is to be saved."""
    count = yield from enter_small_number(
        replace(_count_field("How many dice?"), caption=caption, new_row=True)
    )
    term, _ = yield from _die(count, " saved")
    bonus = yield Number("modifier", "Add", 0, range(-99, 100), usual=range(-20, 21), bonus=True)
    return Roll((term,), bonus)


def dice(legend: str, *, for_several: bool) -> Procedure[tuple[Roll, int]]:
    """Ask for plain dice, up to their target. Returns the roll and its edge."""
    field = _count_field("How many each?" if for_several else "How many dice?")
    count = yield from enter_small_number(replace(field, legend=legend))
    first, edge = yield from _die(count)
    terms = [first]
    suffix = ""
    # The number after each term is the roll's modifier, unless GIVE makes it the count of another term.
    while True:
        yield Onward("Add")
        add = Number(f"modifier{suffix}", "Add", 0, range(-99, 100), usual=range(-20, 21), fix=Fix.NUMBER)
        so_far = spell(Roll(tuple(terms))) if len(terms) > 1 else ""
        number = yield replace(add, ask="A bonus, or more dice?", caption=so_far, bonus=True)
        fits = 0 < abs(number) <= MOST_DICE - sum(term.count for term in terms)
        noun = "die" if abs(number) == 1 else "dice"
        as_dice = yield Toggle(f"dice{suffix}", Button.GIVE, (f"{number:+d} {noun}" if fits else "", ""))
        if not (as_dice and fits):
            break
        suffix = f" {len(terms) + 1}"
        more, _ = yield from _die(abs(number), suffix)
        terms.append(replace(more, sign=1 if number > 0 else -1))
    if count > 1 and len(terms) == 1:
        yield Onward("Keep")
        selection = yield from _selection(count)
        terms = [replace(first, selection=selection)]
    yield Onward("To beat")
    return Roll(tuple(terms), number), edge


def _die(count: int, suffix: str = "", edge: int = 0) -> Procedure[tuple[Term, int]]:
    """Ask which die. Returns the term and its edge.

    `suffix` keeps the names of these questions apart from earlier ones. The first question has none, and it
    alone offers an edge, after which it is asked again.
    """
    is_later = bool(suffix)
    if (yield Mode(f"any size{suffix}", Button.GIVE, ("Other size", "List"))):
        sizes = {sides: ("Sides", f"d{sides}") for sides in SIDES}
        ask = f"How many sides? {SIDES[0]} to {SIDES[-1]}"
        sides = yield Number(f"sides{suffix}", "Sides", None, SIDES, words=sizes, ask=ask, new_row=is_later)
        return Term(count, sides), edge
    options = _DICE if is_later else _DICE | _EDGE_OPTIONS
    field = Listed(f"die{suffix}", "Sides", None if is_later else 6, options, new_row=is_later)
    die = yield replace(field, ask=f"{count} of which die?", caption=_EDGE_NAMES.get(edge, ""))
    if die in _EDGE_OF_KEY:
        return (yield from _die(count, " 1", _EDGE_OF_KEY[die]))
    term = Term(count, book.FUDGE_SIDES, fudge=True) if die == _FUDGE else Term(count, die)
    return term, edge


def _selection(count: int) -> Procedure[Selection | None]:
    """Ask how many of the highest or lowest dice to keep. Returns None for all of them."""
    lowest = yield Mode("lowest", Button.GIVE, ("Lowest", "Highest"))
    end = "lowest" if lowest else "highest"
    words = {0: ("Keep", "all")} | {number: (end.title(), str(number)) for number in range(1, count + 1)}
    ask = f"Keep how many {end}?"
    kept = yield Number("keep", "Keep", 0, range(count + 1), fix=Fix.NUMBER, words=words, ask=ask, bonus=True)
    return Selection(drops=False, highest=not lowest, number=kept) if kept else None


def enter_target(attempts: Sequence[Attempt]) -> Procedure[list[Attempt]]:
    """Ask for a total to reach, unless the roll has named results. Returns the attempts with that target."""
    first = attempts[0]
    default, under = first.target or (None, False)
    number = default
    if not first.results:
        lowest = -book.LARGEST_NUMBER if _target_is_signed(first) else 0
        allowed = range(lowest, book.LARGEST_NUMBER + 1)
        field = Number("target", "To beat", default, allowed, usual=range(-20, 101), optional=True)
        if default is None:
            number = yield replace(field, fix=Fix.NUMBER, ask="A total to reach, if any")
        else:
            number = yield replace(field, fix=Fix.FROM_SHEET)
    # GIVE sets the direction of a typed target. Until one is typed, GIVE is for disadvantage or minus.
    directions = ("Roll over", "Roll under") if under else ("Roll under", "Roll over")
    turned = yield Toggle(
        "turned", Button.GIVE, ("", "") if number == default else directions, fix=Fix.NUMBER
    )
    if number is None or number == default:
        return list(attempts)
    target = Target(number, not under if turned else under)
    return [each._replace(target=target) for each in attempts]


def _target_is_signed(attempt: Attempt) -> bool:
    """Whether a roll's target may be below 0, so that GIVE is needed for the minus."""
    may_fall_below = any(term.fudge or term.sign < 0 for term in attempt.roll.terms)
    return not attempt.results and (may_fall_below or bool(attempt.target and attempt.target.number < 0))


def enter_edge(attempts: Sequence[Attempt], edge: int) -> Procedure[list[Attempt]]:
    """Offer advantage and disadvantage, on top of any `edge` that plain dice have. Returns the attempts."""
    give_labels = ("Disadv.", "Normal")
    push_labels: tuple[str, ...] = ("Advantage", "Normal")
    if _target_is_signed(attempts[0]):
        give_labels = ("", "")
        push_labels = ("Advantage", "Disadv.", "Normal")
    if (yield Toggle("disadvantage", Button.GIVE, give_labels)):
        edge -= 1
    presses = yield Toggle("advantage", Button.PUSH, push_labels)
    edge += _EDGE_OF_PRESSES[presses]
    if not edge:
        return list(attempts)
    has_advantage = edge > 0
    name = "advantage" if has_advantage else "disadvantage"
    changed = []
    for attempt in attempts:
        rolls_under = bool(attempt.target and attempt.target.under)
        tilted = book.tilted(attempt.roll, upwards=has_advantage != rolls_under)
        changed.append(attempt._replace(roll=tilted, edge=name, as_asked=attempt.roll))
    return changed
