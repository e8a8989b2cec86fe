"""Keeping the characters' sheets, and the ends of scenes and evenings."""

from rules.rustbelt import ledger
from rules.rustbelt.actions.fallout import book
from rules.rustbelt.forms import keeping
from rules.rustbelt.wording import sheets
from rules.seating import LAST_SEAT, enter_seats, npc_seats, seat_field
from rules.steps import Fact, Number, Pick, Procedure, Ready, Show, announce
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Banner, Line, Row, Text


def take_harm(table: Table) -> Procedure[None]:
    yield from book(table, (yield from keeping.enter_harm(table)))


def recover(table: Table) -> Procedure[None]:
    seat, kind, amount, _ = yield from keeping.enter_recovery(table)
    sheet = table.sheet(seat)
    group, name = ledger.TAKEN.get(kind, (ledger.INJURIES.key, ""))
    harms = {each: points for each, points in sheet.group(group).items() if points and name in ("", each)}
    if not harms:
        yield Show((Banner(sheet.name), Text(f"has no {kind} to recover.")))
        return
    options = tuple(sheets.injury(*each) for each in harms.items())
    name = list(harms)[(yield Pick("injury", "Which Injury?", options)) if len(harms) > 1 else 0]
    amount = min(amount, harms[name])
    yield from ledger.add(sheet, (group, name), -amount)
    yield from table.write(ledger.LAST_BOOKED, seat)
    lines = (
        Banner(sheet.name),
        Row(f"{kind} -{amount}", "recovered"),
        Row("Left", f"{harms[name]} -> {harms[name] - amount}"),
    )
    yield from announce("booking", lines, seat=seat, what=kind, amount=-amount)


def print_sheet(table: Table) -> Procedure[None]:
    """The sheet is on the screen as soon as its seat is typed, and ROLL prints it."""
    booked = table.read(ledger.LAST_BOOKED)
    seat = yield seat_field(
        default=table.read(LAST_SEAT) if booked is None else booked, caption="Sheet", ask="whose?"
    )
    sheet = table.sheet(seat)
    lines = sheets.on_screen(table, sheet)
    yield Ready(sheet.name, review=lines, confirm="Print")
    yield Fact("sheet", sheets.on_paper(table, sheet), {"seat": seat})
    yield Show((Row(sheet.name, "printed", bold=True), *lines))


def set_psyche(table: Table) -> Procedure[None]:
    seat, name, score = yield from keeping.enter_psyche(table)
    sheet = table.sheet(seat)
    yield from sheet.set(ledger.PSYCHE.key, name, score)
    band = sheets.band(name, score)
    lines = (Banner(sheet.name), Row(name), Text(band.name), Text(band.value))
    yield from announce("psyche", lines, seat=seat, part=name, score=score)


def set_price(table: Table) -> Procedure[None]:
    """A change to tonight's Price changes what is owed, which is never more than the Price in all."""
    seat, price, tonight = yield from keeping.enter_price(table)
    sheet = table.sheet(seat)
    before = sheets.price_was(sheet)
    tally = yield from ledger.charge(sheet, tonight - sheet.number(*ledger.TONIGHT))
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


def new_scene(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Clear", npc_seats(table), ask="clear an NPC?")
    notes = (Text("All Influence ends.", small=True),)
    yield Ready("New scene", notes=notes, confirm="Start it")
    cleared: list[Line] = [Text(f"{table.name(seat)} is cleared.") for seat in seats]
    for seat in seats:
        yield from ledger.clear(table, seat)
    yield from ledger.next_scene(table)
    lines = (Banner(f"SCENE {table.read(ledger.SCENE)}"), Text("All Influence ends."), *cleared)
    yield from announce("scene", lines, scene=table.read(ledger.SCENE), cleared=seats)


def _in_summary(table: Table, sheet: Sheet) -> bool:
    """Players always are, and NPCs if they played tonight. With nobody named, any seat may be a player's."""
    if sheet.seat is not None:
        return True
    played = sheet.read(ledger.PLAYED) or sheet.number(*ledger.TONIGHT) > 0
    if sheet.named:
        return played
    by_number = not any(map(table.player, SEATS)) and sheet.holder != table.sheet(GM).holder
    return (played or by_number) and ledger.has_tally(sheet)


def summary(table: Table) -> Procedure[None]:
    lines: list[Line] = []
    for sheet in table.sheets():
        if _in_summary(table, sheet):
            lines += [Banner(sheet.name), *sheets.tally(sheet.public)]
    for sheet in (*table.sheets(), *table.characters()):
        yield from sheet.set(*ledger.TONIGHT, None)
    yield from table.erase_from_all(ledger.PLAYED)
    yield from ledger.next_scene(table)
    yield Fact("summary", (*lines, Row("Rust level", str(table.read(ledger.RUST_LEVEL)))))
