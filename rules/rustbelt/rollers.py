"""Asking who rolls: one roller, their allies, the sides of a conflict, or everyone.

A `prefix` starts the name of each field, since one form may ask for many rollers.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rules import everyone
from rules.fields import bonus_field, one_digit
from rules.rustbelt import ledger
from rules.rustbelt.attribute_field import DIGITS, enter_attribute
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.challenges import enter_effect
from rules.rustbelt.ledger import ATTRIBUTES, Remembered
from rules.rustbelt.wording import chances, sums
from rules.rustbelt.wording.sums import UNNAMED
from rules.seating import seat_field
from rules.steps import Branch, Button, Fix, Listed, Mode, Number, Procedure, Recall, Recruit
from rules.table import SEATS, Table
from rules.words import Lines, texts

_FIRST_SCORE = 5  # A seat with no attributes is offered this score at its first roll.


def _roller(table: Table, seat: int, attribute: str, score: int, advantage: int) -> Roller:
    sheet = table.sheet(seat)
    influences = tuple(each.value for each in ledger.influences(sheet).values())
    injuries = tuple(ledger.injuries(sheet).values())
    return Roller(seat, sheet.name, score, advantage, attribute, influences, injuries)


def _advantage_field(prefix: str) -> Number:
    return replace(bonus_field(f"{prefix} advantage", "Advantage", "Extra dice, 0 for none"), fix=Fix.DICE)


class Begun(NamedTuple):
    """A roller whose attribute has been typed, and whose Advantage is to come."""

    roller: Roller
    attribute_field: str  # The name of the field that asked for the attribute.


def begin_roller(
    table: Table, seat: int, prefix: str, before: Remembered | None, prefer: str = "", shows: Lines = ()
) -> Procedure[Begun]:
    """Ask for the attribute. The default is `prefer` if they have it, or else what they rolled `before`."""
    sheet = table.sheet(seat)
    scores = sheet.with_secrets.values(ATTRIBUTES)
    last = before or sheet.read(ledger.LAST_ROLL)
    if last is None:
        last = Remembered(seat, next(iter(scores), UNNAMED), _FIRST_SCORE, 0)
    name = prefer if prefer in scores else last.attribute_name
    roller = _roller(table, seat, name, last.attribute, 0)
    shows += sums.reminders([roller], named=False, small=True)
    field_name, name, score = yield from enter_attribute(sheet, roller, prefix, shows)
    return Begun(replace(roller, attribute_name=name, attribute=score), field_name)


def finish_roller(begun: Begun, prefix: str, before: Remembered | None) -> Procedure[Roller]:
    """Ask for the Advantage. That of the roll `before` is offered only while the attribute is left alone."""
    field = _advantage_field(prefix)
    yield Recall({field.name: before.advantage if before else 0}, unless=[begun.attribute_field])
    return replace(begun.roller, advantage=(yield field))


def enter_roller(
    table: Table,
    seat: int,
    prefix: str,
    before: Remembered | None = None,
    prefer: str = "",
    shows: Lines = (),
) -> Procedure[Roller]:
    """Ask for one seat's attribute and Advantage."""
    begun = yield from begin_roller(table, seat, prefix, before, prefer, shows)
    return (yield from finish_roller(begun, prefix, before))


def _if_same_seat(seat: int, before: Remembered | None) -> Remembered | None:
    """The numbers from `before`, unless another seat has been typed in place of the one that rolled them."""
    return before if before and before.seat == seat else None


def _enter_leader(table: Table, seat: int, prefix: str, before: Remembered | None) -> Procedure[Roller]:
    """Ask for a side's first member. PUSH at the attribute uses an Effect's value in place of their roll."""
    effects = ledger.effects(table)
    last_effect = before.effect if before else 0
    uses_effect = Branch(
        f"{prefix} uses", Button.PUSH, ("Use Effect", "Roll dice"), int(last_effect in effects)
    )
    if effects and (yield uses_effect):
        number, value, *_ = yield from enter_effect(table, f"{prefix} effect", last_effect, table.name(seat))
        return Roller(seat, table.name(seat), value, 0, f"Effect {number}", effect=number)
    return (yield from enter_roller(table, seat, prefix, None if last_effect else before))


def enter_allies(
    table: Table,
    team: Team,
    prefix: str,
    taken: Sequence[int] = (),
    before: Sequence[Remembered] = (),
    reserved: int = 0,
    against: int | None = None,
) -> Procedure[Team]:
    """Add an ally to the team at each PUSH, while there are seats beyond those `reserved` for later sides.

    `before` is the team of the last round. `against` is a Challenge that has been typed already.
    """
    while len(taken) + len(team) + reserved < len(SEATS):
        ally_prefix = f"{prefix} ally {len(team)}"
        last_ally = before[len(team)] if len(team) < len(before) else None
        if not (yield Recruit(ally_prefix, Button.PUSH, ("Ally", "No ally"), int(last_ally is not None))):
            break
        used = [*taken, *(roller.seat for roller in team)]
        so_far = chances.team_so_far(team)
        field = seat_field(
            f"{ally_prefix} seat", last_ally.seat if last_ally else None, taken=used, ask="who?"
        )
        seat = yield replace(field, caption="Ally", shows=so_far)
        shows = (*so_far, *chances.against(against))
        prefer = "" if last_ally else team[0].attribute_name
        ally = yield from enter_roller(
            table, seat, ally_prefix, _if_same_seat(seat, last_ally), prefer, shows
        )
        team = (*team, ally)
    return team


def enter_teams(
    table: Table,
    roles: Sequence[str],
    *,
    more: bool,
    before: Sequence[Sequence[Remembered]] = (),
    about: str = "",
) -> Procedure[list[Team]]:
    """Ask for a side for each role, and then for as many more as are typed, if `more` allows.

    `before` has the sides of the last round. `about` is shown at the first seat.
    """
    teams: list[Team] = []
    while len(teams) < len(roles) or more:
        taken = [roller.seat for roller in chain(*teams)]
        if len(taken) == len(SEATS):
            break
        index = len(teams)
        needed = index < len(roles)
        prefix = f"side {index + 1}"
        last_team = before[index] if index < len(before) else ()
        may_drop = last_team and not needed
        if may_drop and (yield Branch(f"{prefix} dropped", Button.PUSH, ("End here", "Restore"))):
            last_team = before = ()
        last_leader = last_team[0] if last_team else None
        caption = roles[index] if needed else prefix.capitalize()
        ask = "who?" if needed or last_team else "0-9 adds a side"
        field = seat_field(f"{prefix} seat", last_leader.seat if last_leader else None, taken=taken, ask=ask)
        shows = () if teams else texts(about, small=True)
        seat = yield replace(field, caption=caption, optional=not needed, shows=shows)
        if seat is None:
            break
        leader = yield from _enter_leader(table, seat, prefix, _if_same_seat(seat, last_leader))
        roles_to_come = len(roles[index + 1 :])
        teams.append((yield from enter_allies(table, (leader,), prefix, taken, last_team, roles_to_come)))
    return teams


def enter_team(table: Table, seat: int) -> Procedure[Team]:
    """Ask for a seat's numbers, and for any allies."""
    roller = yield from enter_roller(table, seat, "side")
    return (yield from enter_allies(table, (roller,), "side"))


def enter_everyone(table: Table, seats: Sequence[int]) -> Procedure[list[Team]]:
    """Ask for one attribute for all, and for the score of any who lack it. Each seat is a team of one.

    They share one Advantage, unless GIVE asks for each seat's own.
    """
    scores = {seat: table.sheet(seat).with_secrets.values(ATTRIBUTES) for seat in seats}
    every_name = dict.fromkeys(chain(ATTRIBUTES.names, *scores.values()))
    names = dict(zip(DIGITS, every_name, strict=False))
    digit = yield Listed(
        "attribute", UNNAMED, None, names, fix=Fix.NUMBER, new_row=True, ask="which attribute?"
    )
    name = names[digit]
    lacking = [seat for seat in seats if name not in scores[seat]]
    score_field = Number("score", name, None, range(1, 11), fix=Fix.NUMBER)
    for seat, field in everyone.field_for_each(table, lacking, lambda _: score_field).items():
        scores[seat][name] = yield one_digit(field)
    advantage_field = replace(_advantage_field("all"), new_row=bool(lacking))
    each_has_own = yield Mode("own advantage", Button.GIVE, ("Not all alike", "Same for all"))
    if not each_has_own:
        advantage = yield advantage_field
    teams: list[Team] = []
    for seat, field in everyone.field_for_each(table, seats, lambda _: advantage_field).items():
        if each_has_own:
            advantage = yield field
        teams.append((_roller(table, seat, name, scores[seat][name], advantage),))
    return teams
