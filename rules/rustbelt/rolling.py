"""The throw that every roll shares, and what is remembered of it for the next."""

from collections.abc import Sequence
from itertools import chain

from rules.fight import FATE
from rules.rustbelt import ledger
from rules.rustbelt.book.check import roll
from rules.rustbelt.book.sides import Side, Team
from rules.rustbelt.ledger import ATTRIBUTES
from rules.rustbelt.wording import dialogue
from rules.seating import LAST_SEAT
from rules.steps import Gist, Procedure
from rules.table import Table


def remember(table: Table, teams: Sequence[Team]) -> Procedure[None]:
    """Keep each roller's numbers, to offer at their next roll. An NPC keeps an attribute that they lacked."""
    for roller in chain(*teams):
        sheet = table.sheet(roller.seat)
        attribute = roller.attribute_name
        if not roller.effect:
            yield from sheet.write(ledger.LAST_ROLL, ledger.remembered(table, roller))
        yield from sheet.write(ledger.PLAYED, True)
        if len(teams) > 1 and sheet.has(FATE):  # Whoever is in a conflict is back in the fight.
            yield from sheet.erase(FATE)
        if sheet.is_npc and attribute in ATTRIBUTES.names and attribute not in sheet.items(ATTRIBUTES):
            yield from sheet.set(ATTRIBUTES, attribute, roller.attribute)
        yield from sheet.show(ATTRIBUTES, attribute)
    first, *others = chain(*teams)
    yield from table.write(LAST_SEAT, first.seat)
    yield from table.erase(ledger.LAST_BOOKED)
    if not others and first.attribute_name in table.sheet(first.seat).values(ATTRIBUTES):
        yield Gist(f"{first.name}, {first.attribute_name}")


def roll_team(table: Table, team: Team) -> Procedure[Side]:
    """Roll for a team that has no opponent."""
    yield from remember(table, [team])
    [side] = yield from roll([team])
    return side


def roll_sides(table: Table, teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Roll, and print where each side stands."""
    yield from remember(table, teams)
    sides = yield from roll(teams)
    yield dialogue.standings(sides)
    if len(sides) == 2:
        yield Gist(" v ".join(side.name for side in sides))
    return sides
