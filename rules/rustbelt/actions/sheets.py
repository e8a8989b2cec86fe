"""Keeping the characters' sheets, and the ends of scenes and evenings."""

from dataclasses import replace

from rules.rustbelt import ledger
from rules.rustbelt.forms import keeping
from rules.rustbelt.wording import harm, sheets
from rules.seating import LAST_SEAT, enter_seats, npc_seats
from rules.steps import Fact, Number, Procedure, Ready, Show, Tally, announce
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Banner, Line, Lines, Row, Text


def last_touched(table: Table) -> int:
    """The seat that last rolled, took harm or recovered."""
    return table.read(LAST_SEAT) if (booked := table.read(ledger.LAST_BOOKED)) is None else booked


def set_price(table: Table) -> Procedure[None]:
    """A change to tonight's Price changes what is owed, which is never more than the Price in all."""
    seat, price, tonight = yield from keeping.enter_price(table)
    sheet = table.sheet(seat)
    before = sheets.price_was(sheet)
    tally = Tally(ledger.PRICE_PAID, sheet.name, tonight - sheet.number(*ledger.TONIGHT))
    yield from ledger.charge(sheet, tally.amount)
    yield from sheet.set(*ledger.PRICE, price or None)
    yield from sheet.set(*ledger.OWED, min(price, sheet.number(*ledger.OWED)) or None)
    lines = (Banner(sheet.name), *sheets.price(sheet))
    yield Fact("adjustment", (*lines, before), {"seat": seat, "price": price}, (tally,))
    yield Show(lines)


def set_rust(table: Table) -> Procedure[None]:
    level = yield Number("level", "Rust level", table.read(ledger.RUST_LEVEL), range(100))
    yield Ready("The Rust", confirm="Set it")
    yield from table.write(ledger.RUST_LEVEL, level)
    yield from announce("rust level", (Banner(f"RUST LEVEL {level}"),), level=level)


def _end_scene(table: Table) -> Procedure[Lines]:
    """It returns the words for what has ended with it."""
    was = replace(table, stored=dict(table.stored))
    influence = [Text("All Influence ends.")] * any(each.has(ledger.INFLUENCES) for each in table.sheets())
    ended = yield from ledger.next_scene(table)
    known = (each for each in ended if not was.sheet_of(each.who).is_secret(each.group, each.name))
    return *influence, *(Row(table.name_of(e.who), f"{harm.injury(e.name, e.old)} ends") for e in known)


def new_scene(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Clear", npc_seats(table), ask="clear an NPC?")
    notes = (Text("Influence and Injuries under 5 end.", small=True),)
    yield Ready("New scene", notes=notes, confirm="Start it")
    cleared: list[Line] = [Text(f"{table.name(seat)} is cleared.") for seat in seats]
    for seat in seats:
        yield from ledger.clear(table, seat)
    ended = yield from _end_scene(table)
    lines = (Banner(f"SCENE {table.read(ledger.SCENE)}"), *ended, *cleared)
    yield from announce("scene", lines, scene=table.read(ledger.SCENE), cleared=seats)


def _in_summary(table: Table, sheet: Sheet) -> bool:
    """Players are, and NPCs who played tonight. With nobody named, any seat may be a player's."""
    by_number = not (sheet.named or any(map(table.player, SEATS))) and sheet.holder != table.sheet(GM).holder
    played = sheet.read(ledger.PLAYED) or sheet.number(*ledger.TONIGHT) > 0
    return (sheet.seat is not None or played or by_number) and ledger.has_tally(sheet.public)


def summary(table: Table) -> Procedure[None]:
    lines = list((yield from _end_scene(table)))
    for sheet in table.sheets():
        if _in_summary(table, sheet):
            lines += [Banner(sheet.name), *sheets.tally(sheet.public)]
    for sheet in (*table.sheets(), *table.characters()):
        yield from sheet.set(*ledger.TONIGHT, None)
    yield from table.erase_from_all(ledger.PLAYED)
    lines += [Row("Rust level", str(level))] if (level := table.read(ledger.RUST_LEVEL)) else []
    yield Fact("summary", tuple(lines) or (Text("No Price and no harm."),))
