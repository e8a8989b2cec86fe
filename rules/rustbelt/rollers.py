"""Who rolls: seat, attribute and Advantage, and the numbers that go with them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rules import everyone
from rules.fields import bonus_field, mostly_one_digit, one_digit
from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.challenges import enter_challenge, enter_effect
from rules.rustbelt.ledger import ATTRIBUTES, Remembered
from rules.rustbelt.wording import chances, sums
from rules.rustbelt.wording.sums import UNNAMED
from rules.seating import enter_seat, seat_field
from rules.steps import Branch, Button, Fix, Label, Listed, Mode, Number, Procedure, Recall, Recruit
from rules.table import SEATS, Sheet, Table
from rules.words import Lines, Text

_DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_AS_BEFORE = -1  # No digit picks this default.
_ONE_DIGIT, _TWO_DIGITS, _BY_NAME = range(3)  # Each further mode has more names.
_USUAL_SCORES = range(21)
_USUAL_DOWN_PAYMENTS = range(21)


def _roller(table: Table, seat: int, attribute: str, score: int, advantage: int) -> Roller:
    sheet = table.sheet(seat)
    influences = tuple(each.value for each in ledger.influences(sheet).values())
    injuries = tuple(ledger.injuries(sheet).values())
    return Roller(seat, sheet.name, score, advantage, attribute, influences, injuries)


def _advantage(key: str) -> Number:
    return replace(bonus_field(f"{key} advantage", "Advantage", "Extra dice, 0 for none"), fix=Fix.DICE)


class Begun(NamedTuple):
    """A roller whose attribute has been typed in the field of this name, and whose Advantage is to come."""

    roller: Roller
    field: str


def begin_roller(
    table: Table, seat: int, key: str, before: Remembered | None = None, prefer: str = "", shows: Lines = ()
) -> Procedure[Begun]:
    sheet = table.sheet(seat)
    scores = sheet.with_secrets.values(ATTRIBUTES)
    last = before or sheet.read(ledger.LAST_ROLL) or Remembered(seat, next(iter(scores), UNNAMED), 5, 0)
    name = prefer if prefer in scores else last.attribute_name
    roller = _roller(table, seat, name, last.attribute, 0)
    shows += sums.reminders([roller], named=False, small=True)
    field_name, name, score = yield from _enter_attribute(sheet, roller, key, shows)
    return Begun(replace(roller, attribute_name=name, attribute=score), field_name)


def finish_roller(begun: Begun, key: str, before: Remembered | None) -> Procedure[Roller]:
    """Only the roll that they made `before`, with its attribute left as it was, keeps its Advantage."""
    advantage = _advantage(key)
    yield Recall({begun.field: None, advantage.name: before.advantage if before else 0})
    return replace(begun.roller, advantage=(yield advantage))


def enter_roller(
    table: Table, seat: int, key: str, before: Remembered | None = None, prefer: str = "", shows: Lines = ()
) -> Procedure[Roller]:
    begun = yield from begin_roller(table, seat, key, before, prefer, shows)
    return (yield from finish_roller(begun, key, before))


def _lists_of_names(sheet: Sheet) -> list[dict[int, str]]:
    """The book's eight keep their digits whatever order the file has them in. An NPC may roll any of them."""
    scores = sheet.with_secrets.values(ATTRIBUTES)
    offered = {*scores, *(ATTRIBUTES.names if sheet.is_npc else ())}
    names = list(dict.fromkeys((*ATTRIBUTES.names, *scores)))
    keyed = (zip(_DIGITS, names[start:], strict=False) for start in range(0, len(names), len(_DIGITS)))
    return [*filter(None, ({digit: name for digit, name in each if name in offered} for each in keyed))]


def _enter_attribute(sheet: Sheet, roller: Roller, key: str, shows: Lines) -> Procedure[tuple[str, str, int]]:
    """The field that was asked, and the attribute's name and score. GIVE goes from names to a typed score."""
    scores, lists = sheet.with_secrets.values(ATTRIBUTES), _lists_of_names(sheet)
    name = roller.attribute_name
    name, score = (name, scores[name]) if name in scores else (UNNAMED, roller.attribute)
    modes = ["Type score" if lists else "One digit", "Over 10"]
    modes += ["More names" if place else "By name" for place in range(len(lists))]
    first = _BY_NAME if scores or (lists and not sheet.has(ledger.LAST_ROLL)) else _ONE_DIGIT
    mode = yield Mode(f"{key} typed", Button.GIVE, (*modes[1:], modes[0]), first)
    typed = Number(f"{key} attribute", UNNAMED, score, range(100), usual=_USUAL_SCORES, fix=Fix.NUMBER)
    typed = replace(typed, caption=roller.name, shows=shows)
    if mode < _BY_NAME:
        return typed.name, UNNAMED, (yield typed if mode == _TWO_DIGITS else one_digit(typed))

    names = lists[mode - _BY_NAME]
    default = next((digit for digit, each in names.items() if each == name), _AS_BEFORE if scores else None)
    words = {
        digit: (each, str(scores[each])) if each in scores else (UNNAMED, each)
        for digit, each in names.items()
    }
    options: dict[int, Label] = {
        d: words[d] if each in sheet.values(ATTRIBUTES) else each for d, each in names.items()
    }
    field = Listed(
        f"{key} pick {mode - _BY_NAME}", UNNAMED, default, options, fix=Fix.NUMBER, ask="which attribute?"
    )
    digit = yield replace(
        field, caption=roller.name, shows=shows, words=words | {_AS_BEFORE: (name, str(score))}
    )
    if digit == _AS_BEFORE:
        return field.name, name, score
    if (name := names[digit]) not in scores:
        unknown = replace(
            typed, name=f"{key} score", label="Score", default=None, ask="Its score, which is kept"
        )
        return field.name, name, (yield from mostly_one_digit(unknown))
    return field.name, name, scores[name]


def _if_same(seat: int, before: Remembered | None) -> Remembered | None:
    """A rematch's numbers are not offered to a seat that was not in it."""
    return before if before and before.seat == seat else None


def _enter_side(table: Table, seat: int, key: str, before: Remembered | None) -> Procedure[Roller]:
    """PUSH at the attribute brings in an Effect, whose value stands in place of the roll."""
    kept, used = ledger.effects(table), before.effect if before else 0
    if kept and (yield Branch(f"{key} uses", Button.PUSH, ("Use Effect", "Roll dice"), int(used in kept))):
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

    Any Challenge that they are `against` has been typed already.
    """
    while len(used := [*taken, *(roller.seat for roller in team)]) < len(SEATS) - reserved:
        ally = f"{key} ally {len(team)}"
        again = before[len(team)] if len(team) < len(before) else None
        if not (yield Recruit(ally, Button.PUSH, ("Ally", "No ally"), int(again is not None))):
            break
        joins = chances.so_far(team)
        who = seat_field(f"{ally} seat", again.seat if again else None, taken=used, ask="who?")
        seat = yield replace(who, caption="Ally", shows=joins)
        shows = (*joins, *chances.against(against))
        same, prefer = _if_same(seat, again), "" if again else team[0].attribute_name
        team = (*team, (yield from enter_roller(table, seat, ally, same, prefer, shows)))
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
        if again and not needed and (yield Branch(f"{key} dropped", Button.PUSH, ("End here", "Restore"))):
            again, before = (), ()
        caption = roles[place] if needed else key.capitalize()
        ask = "who?" if needed or again else "0-9 adds a side"
        who = seat_field(f"{key} seat", again[0].seat if again else None, taken=taken, ask=ask)
        shows = (Text(about, small=True),) if about and not teams else ()
        if (seat := (yield replace(who, caption=caption, optional=not needed, shows=shows))) is None:
            break
        first = yield from _enter_side(table, seat, key, _if_same(seat, again[0] if again else None))
        teams.append((yield from enter_allies(table, (first,), key, taken, again, len(roles[place + 1 :]))))
    return teams


def enter_team(table: Table, seat: int) -> Procedure[Team]:
    roller = yield from enter_roller(table, seat, "side")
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
    shared = replace(_advantage("all"), new_row=bool(lacking))
    own = yield Mode("own advantage", Button.GIVE, ("Not all alike", "Same for all"))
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
    ask = "Harm up front: 03 is 3" if rust_rolls else ""
    down_payment = bonus_field("paid", "Down-payment", ask, _USUAL_DOWN_PAYMENTS)
    paid = yield replace(down_payment, allowed=range(100), new_row=True, shows=chances.against(challenge))
    level = ledger.rust_level(table)
    if rust_rolls:
        level = yield Number("rust", "Rust level", level, range(100), usual=_USUAL_SCORES, fix=Fix.NUMBER)
    return team, challenge, paid, level
