"""The damage that the winners of a conflict deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.rustbelt import harm, ledger, offers
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import HARMS
from rules.rustbelt.offers import Extra
from rules.steps import Button, Fix, Mode, Number, Procedure, Ready, Who
from rules.table import Table
from rules.words import Row, Text

Foes = Mapping[Roller, Team]  # It has those whom each winner may have hit.
_USUAL_DAMAGE = range(41)


def offered(table: Table, foes: Foes) -> list[Extra]:
    def deal() -> Procedure[Sequence[Extra]]:
        if not (blows := (yield from _enter_blows(table, foes))):
            return offered(table, foes)
        return (yield from harm.book(table, blows))

    return [Extra(offers.DAMAGE, deal)] if foes else []


def _enter_blows(table: Table, foes: Foes) -> Procedure[list[Booking]]:
    """What each winner's weapon does, and to whom. It is offered as it was at their last blow."""
    blows = {}
    for hitter, others in foes.items():
        key, seats = f"blow {hitter.seat}", tuple(each.seat for each in others)
        kind, amount = table.sheet(hitter.seat).read(ledger.WEAPON)
        tabs = ("Other kind",) * len(HARMS)
        kind = HARMS[(yield Mode(f"{key} kind", Button.GIVE, tabs, HARMS.index(kind)))]
        hits = f"{hitter.name} hits {others[0].name if len(others) == 1 else ''}".strip()
        field = Number(key, f"{kind} damage", amount, range(100), usual=_USUAL_DAMAGE, new_row=True)
        if amount := (yield replace(field, fix=Fix.NUMBER, caption=hits, ask="How much? 0 for none")):
            shows = (Text(f"It does {amount} {kind}."),)
            whom = Who(
                f"{key} at", "Seat", None, seats, caption=f"{hitter.name} hits", ask="whom?", anyone=False
            )
            seat = seats[0] if len(seats) == 1 else (yield replace(whom, shows=shows))
            blows[hitter] = Booking(seat, kind, amount)
    review = tuple(Row(table.name(each.seat), f"takes {each.amount} {each.kind}") for each in blows.values())
    yield Ready("Damage", review=review or (Text("Nobody is hurt."),), confirm="Deal it")
    for hitter, blow in blows.items():
        yield from table.sheet(hitter.seat).write(ledger.WEAPON, (blow.kind, blow.amount))
    return list(blows.values())
