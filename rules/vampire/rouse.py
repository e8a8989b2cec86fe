"""Rouse checks."""

from dataclasses import replace

from rules.odds import percent
from rules.seating import LAST_SEAT, enter_seat
from rules.steps import Fact, Fix, Gist, Hand, Number, Procedure, Ready, Show, Throw
from rules.table import Table
from rules.vampire import book, ledger, odds, pools
from rules.vampire.book import DIE, HITS
from rules.words import Banner, Text, texts

_ROUSE_CHECKS = range(1, 6)


def rouse(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who rouses?")
    sheet = table.sheet(seat)
    before = yield pools.hunger_field(sheet)
    size = yield Number("dice", "Dice per check", 1, (1, 2), fix=Fix.DICE, ask="Type 1, or 2 for a re-roll")
    checks = yield Number("checks", "Checks", 1, _ROUSE_CHECKS, fix=Fix.DICE, ask="How many Rouse checks?")
    yield Ready("Rouse", f"{percent(odds.win(size, 1) ** checks)} safe")
    yield from table.write(LAST_SEAT, seat)
    numbered = "  Check 1" if checks > 1 else ""
    first = Hand(seat, size, f"{sheet.name}  Hunger {before}{numbered}", HITS)
    others = (replace(first, label=f"{sheet.name}  Check {number}") for number in range(2, checks + 1))
    dice = yield Throw(DIE, (first, *others))
    hunger, frenzy = book.rouse(before, dice)
    failed = sum(not book.passes(faces) for faces in dice)
    yield from ledger.typed_hunger(sheet, before)
    yield from sheet.add(ledger.MARKS, ledger.HUNGER, failed)
    yield Gist(result=f"Hunger {hunger}")

    headline = Banner(f"HUNGER {'RISES TO' if hunger > before else 'STAYS'} {hunger}")
    verdict = (headline, Text("Test for frenzy.")) if frenzy else (headline,)
    count = texts(f"{failed} of {checks} checks failed.") if checks > 1 else ()
    yield Fact("outcome", (*count, *verdict), {"hunger": hunger, "frenzy": frenzy})
    rows = []
    for number, faces in enumerate(dice, 1):
        row = first.dice(faces, f"Check {number}" if checks > 1 else sheet.name)
        rows.append(replace(row, total="passes" if book.passes(faces) else "fails"))
    yield Show((*verdict, *rows))
