"""Who rolls: seat, attribute and Advantage, and the numbers that go with them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from rules import everyone
from rules.fields import one_digit
from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.challenges import enter_challenge, enter_effect
from rules.rustbelt.ledger import ATTRIBUTES, Remembered
from rules.rustbelt.wording import chances, sums
from rules.rustbelt.wording.sums import UNNAMED
from rules.seating import enter_seat, seat_field
from rules.steps import Button, Fix, Label, Listed, Number, Procedure, Switch
from rules.table import SEATS, Table
from rules.words import Lines, Text

_DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_AS_BEFORE = -1  # No digit picks this default.
_WIDE = "Over 10"
_USUAL_SCORES = range(21)


def _roller(table: Table, seat: int, attribute: str, score: int, advantage: int) -> Roller:
    sheet = table.sheet(seat)
    influences = tuple(each.value for each in ledger.influences(sheet).values())
    injuries = tuple(ledger.injuries(sheet).values())
    return Roller(seat, sheet.name, score, advantage, attribute, influences, injuries)


def _advantage(key: str, default: int) -> Number:
    return Number(f"{key} advantage", "Advantage", default, usual=range(6), fix=Fix.DICE)


def enter_roller(
    table: Table, seat: int, key: str, before: Remembered | None = None, prefer: str = "", shows: Lines = ()
) -> Procedure[Roller]:
    sheet = table.sheet(seat)
    scores = sheet.with_secrets.values(ATTRIBUTES)
    last = before or sheet.read(ledger.LAST_ROLL) or Remembered(seat, next(iter(scores), UNNAMED), 5, 0)
    name = prefer if prefer in scores else last.attribute_name
    roller = _roller(table, seat, name, last.attribute, last.advantage)
    shows += sums.reminders([roller], named=False)
    name, score = yield from _enter_attribute(table, roller, key, shows)
    return _roller(table, seat, name, score, (yield _advantage(key, last.advantage)))


def _enter_attribute(table: Table, roller: Roller, key: str, shows: Lines) -> Procedure[tuple[str, int]]:
    """By name if the character has any. GIVE moves on to more names, then to a typed score."""
    scores, name = table.sheet(roller.seat).with_secrets.values(ATTRIBUTES), roller.attribute_name
    name, score = (name, scores[name]) if name in scores else (UNNAMED, roller.attribute)
    # The book's eight keep their digits whatever order the file has them in.
    names = [*ATTRIBUTES.names, *(each for each in scores if each not in ATTRIBUTES.names)]
    lists = [
        listed
        for start in range(0, len(names), len(_DIGITS))
        if (listed := {d: each for d, each in zip(_DIGITS, names[start:], strict=False) if each in scores})
    ]
    modes = [*("More names" if place else "By name" for place in range(len(lists))), "Type score", _WIDE]
    back_to_first = modes[0] if lists else "One digit"
    mode = yield Switch(f"{key} mode", Button.GIVE, (*modes[1:], back_to_first), correctable=True)
    if mode >= len(lists):
        field = Number(f"{key} attribute", UNNAMED, score, range(100), usual=_USUAL_SCORES, fix=Fix.NUMBER)
        field = replace(field, caption=roller.name, shows=shows)
        return UNNAMED, (yield field if modes[mode] == _WIDE else one_digit(field))
    options: dict[int, Label] = {digit: (each, str(scores[each])) for digit, each in lists[mode].items()}
    default = next((digit for digit, each in lists[mode].items() if each == name), _AS_BEFORE)
    by_name = Listed(f"{key} pick {mode}", UNNAMED, default, options, fix=Fix.NUMBER, ask="which attribute?")
    digit = yield replace(by_name, caption=roller.name, shows=shows, words={_AS_BEFORE: (name, str(score))})
    return (name, score) if digit == _AS_BEFORE else (lists[mode][digit], scores[lists[mode][digit]])


def _if_same(seat: int, before: Remembered | None) -> Remembered | None:
    """A rematch's numbers are not offered to a seat that was not in it."""
    return before if before and before.seat == seat else None


def _enter_side(table: Table, seat: int, key: str, before: Remembered | None) -> Procedure[Roller]:
    """PUSH at the attribute brings in an Effect, whose value stands in place of the roll."""
    kept, used = ledger.effects(table), before.effect if before else 0
    if kept and (yield Switch(f"{key} uses", Button.PUSH, ("Use Effect", "Roll dice"), int(used in kept))):
        number, value, *_ = yield from enter_effect(table, f"{key} effect", used, table.name(seat))
        return Roller(seat, table.name(seat), value, 0, f"Effect {number}", effect=number)
    return (yield from enter_roller(table, seat, key, None if used else before))


def enter_allies(
    table: Table,
    team: Team,
    key: str,
    taken: Sequence[int] = (),
    before: Sequence[Remembered] = (),
    reserved: int = 0,
    against: int | None = None,
) -> Procedure[Team]:
    """PUSH adds an ally, for as long as there are seats beyond those `reserved` for sides to come.

    It works from the Advantage before, unless the Challenge that they are `against` has come between.
    """
    while len(used := [*taken, *(roller.seat for roller in team)]) < len(SEATS) - reserved:
        ally = f"{key} ally {len(team)}"
        again = before[len(team)] if len(team) < len(before) else None
        early = against is None and again is None
        tabs = ("Add ally", "No ally")
        if not (yield Switch(ally, Button.PUSH, tabs, int(again is not None), early=early, accepts=early)):
            break
        joins = chances.so_far(team)
        who = seat_field(f"{ally} seat", again.seat if again else None, taken=used, ask="who?")
        seat = yield replace(who, caption="Ally", shows=joins)
        shows = (*joins, *chances.against(against))
        team = (*team, (yield from enter_roller(table, seat, ally, _if_same(seat, again), shows=shows)))
    return team


def enter_teams(
    table: Table,
    roles: Sequence[str],
    *,
    more: bool,
    before: Sequence[Sequence[Remembered]] = (),
    about: str = "",
) -> Procedure[list[Team]]:
    """A side for each role, then as many more as are typed if `more` allows. `about` heads the first."""
    teams: list[Team] = []
    while len(teams) < len(roles) or more:
        place = len(teams)
        taken = [roller.seat for team in teams for roller in team]
        needed = place < len(roles)
        if len(taken) == len(SEATS):
            break
        key = f"side {place + 1}"
        again = before[place] if place < len(before) else ()
        if again and not needed and (yield Switch(f"{key} dropped", Button.GIVE, ("End here", "Restore"))):
            again, before = (), ()
        caption = roles[place] if needed else key.capitalize()
        ask = "who?" if needed or again else "Another side? Type its seat."
        who = seat_field(f"{key} seat", again[0].seat if again else None, taken=taken, ask=ask)
        shows = (Text(about, small=True),) if about and not teams else ()
        if (seat := (yield replace(who, caption=caption, optional=not needed, shows=shows))) is None:
            break
        first = yield from _enter_side(table, seat, key, _if_same(seat, again[0] if again else None))
        teams.append((yield from enter_allies(table, (first,), key, taken, again, len(roles[place + 1 :]))))
    return teams


def enter_team(table: Table, seat: int, before: Remembered | None = None) -> Procedure[Team]:
    roller = yield from enter_roller(table, seat, "side", before)
    return (yield from enter_allies(table, (roller,), "side"))


def enter_everyone(table: Table, seats: Sequence[int]) -> Procedure[list[Team]]:
    """One attribute for all, typed for those who lack it. They share one Advantage, unless GIVE says not."""
    scores = {seat: table.sheet(seat).with_secrets.values(ATTRIBUTES) for seat in seats}
    names = dict(zip(_DIGITS, dict.fromkeys(chain(ATTRIBUTES.names, *scores.values())), strict=False))
    ask = "which attribute?"
    name = names[(yield Listed("attribute", UNNAMED, None, names, fix=Fix.NUMBER, new_row=True, ask=ask))]
    lacking = [seat for seat in seats if name not in scores[seat]]
    score = Number("score", name, None, range(1, 11), fix=Fix.NUMBER)
    for seat, field in everyone.each_ones(table, lacking, lambda _: score).items():
        scores[seat][name] = yield one_digit(field)
    shared = replace(_advantage("all", 0), new_row=bool(lacking))
    own = yield Switch("own advantage", Button.GIVE, ("Not all alike", "Same for all"), correctable=True)
    teams: list[Team] = []
    advantage = 0 if own else (yield shared)
    for seat, field in everyone.each_ones(table, seats, lambda _: shared).items():
        teams.append((_roller(table, seat, name, scores[seat][name], (yield field) if own else advantage),))
    return teams


def enter_casting(table: Table, *, rust_rolls: bool) -> Procedure[tuple[Team, int, int, int]]:
    """The casters, the Challenge, the down-payment and the Rust level."""
    seat = yield from enter_seat(table, "who casts?")
    roller = yield from enter_roller(table, seat, "caster", prefer="Uncanny")
    team = yield from enter_allies(table, (roller,), "caster")
    sheet = table.sheet(seat)
    challenge, _ = yield from enter_challenge(table, sheet, sheet.read(ledger.LAST_MAGIC))
    ask = "Harm taken in the casting"
    down_payment = Number("paid", "Down-payment", 0, range(100), fix=Fix.NUMBER, new_row=True, ask=ask)
    paid = yield replace(down_payment, shows=chances.against(challenge))
    level = table.own.number(*ledger.RUST_LEVEL)
    if rust_rolls:
        level = yield Number("rust", "Rust level", level, range(100), fix=Fix.NUMBER)
    return team, challenge, paid, level
