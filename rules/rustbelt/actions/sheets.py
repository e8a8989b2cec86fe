"""Keeping the characters' sheets, and the ends of scenes and evenings."""

from rules.rustbelt import forms, ledger
from rules.rustbelt.wording.sheets import COMPONENTS, band, booked, component, tally, whole_sheet
from rules.seating import enter_seat, enter_seats, npc_seats, seat_field
from rules.steps import Fact, Field, Pick, Procedure, Ready, Show, announce
from rules.table import Table
from rules.words import Banner, Line, Row, Text, figures


def print_sheet(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table)
    sheet = table.sheet(seat)
    yield Ready("Sheet", notes=(Row(sheet.name),))
    yield Fact("sheet", whole_sheet(table, sheet), {"seat": seat})
    numbers = figures(Price=sheet.read(ledger.PRICE), Tonight=sheet.read(ledger.TONIGHT))
    yield Show((Banner(sheet.name), numbers, Row("The sheet is printing")))


def set_psyche(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table)
    sheet = table.sheet(seat)
    yield Ready("Psyche", notes=(Row(sheet.name),))
    scores = ledger.psyche(sheet)
    names = [name for part in COMPONENTS for name in [n for n in scores if component(n) == part] or [part]]
    name = names[(yield Pick("part", sheet.name, tuple((n, str(scores.get(n, "-"))) for n in names)))]
    score = yield Field("score", COMPONENTS[component(name)][0], scores.get(name, 0), range(100))
    row = band(name, score)
    yield Ready(component(name), notes=(Row(row.value),))
    edit = (sheet.scores("psyche").get(name), score)
    yield from sheet.write(ledger.PSYCHE, {**sheet.read(ledger.PSYCHE), name: edit})
    lines = (Banner(sheet.name), Row(name), Row(row.name), Row(row.value))
    yield from announce("psyche", lines, seat=seat, part=name, score=score)


def set_rust(table: Table) -> Procedure[None]:
    level = yield Field("level", "Rust level", table.read(ledger.RUST_LEVEL), range(100))
    yield Ready("The Rust")
    yield from table.write(ledger.RUST_LEVEL, level)
    yield from announce("rust level", (Banner(f"RUST LEVEL {level}"),), level=level)


def new_scene(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Clear", npc_seats(table))
    yield Ready("New scene", notes=(Text("Influence ends. Type any NPC seats to clear.", small=True),))
    cleared = [Text(f"{table.name(seat)} is cleared.") for seat in seats]
    for seat in seats:
        yield from table.clear(seat)
    yield from ledger.next_scene(table)
    lines = (Banner(f"SCENE {table.read(ledger.SCENE)}"), Text("All Influence ends."))
    yield Fact("scene", (*lines, *cleared), {"scene": table.read(ledger.SCENE), "cleared": seats})
    yield Show(lines)


def summary(table: Table) -> Procedure[None]:
    lines: list[Line] = []
    for sheet in table.sheets():
        is_player = sheet.character is not None and sheet.character.seat is not None
        if (
            is_player
            or sheet.read(ledger.INJURIES)
            or any(map(sheet.read, (ledger.PRICE, *ledger.TAKEN.values())))
        ):
            lines += [Banner(sheet.name), *tally(sheet)]
    yield from table.erase_from_all(ledger.TONIGHT)
    yield from table.erase_from_all(ledger.OWED)
    yield from ledger.next_scene(table)
    yield Fact("summary", (*lines, Row("Rust level", str(table.read(ledger.RUST_LEVEL)))))


def book_damage(table: Table) -> Procedure[None]:
    seat, kind, amount = yield from forms.enter_booking(table, "Book", suggest=True)
    sheet = table.sheet(seat)
    yield from ledger.take(sheet, kind, amount)
    yield from announce("booking", booked(sheet, kind, amount), seat=seat, what=kind, amount=amount)


def book_recovery(table: Table) -> Procedure[None]:
    seat, kind, amount = yield from forms.enter_booking(table, "Recover", suggest=False)
    sheet = table.sheet(seat)
    harms = list(sheet.read(ledger.INJURIES)) if kind == ledger.INJURY else [sheet.read(ledger.TAKEN[kind])]
    if not any(harms):
        yield Show((Banner(sheet.name), Text(f"has no {kind} to recover.")))
        return
    options = tuple(f"Injury {points}" for points in harms)
    which = (yield Pick("injury", "Which Injury?", options)) if len(harms) > 1 else 0
    amount = min(amount, harms[which])
    harms[which] -= amount
    if kind == ledger.INJURY:
        yield from sheet.write(ledger.INJURIES, [points for points in harms if points])
    else:
        yield from sheet.write(ledger.TAKEN[kind], harms[which])
    lines = (Banner(sheet.name), Row(f"{kind} -{amount}"), Row("Left", str(harms[which])))
    yield from announce("booking", lines, seat=seat, what=kind, amount=-amount)


def set_price(table: Table) -> Procedure[None]:
    seat = yield seat_field()
    sheet = table.sheet(seat)
    was, was_tonight = sheet.read(ledger.PRICE), sheet.read(ledger.TONIGHT)
    price = yield Field("price", "In all", was, range(10_000), caption=sheet.name)
    likely = min(price, max(0, was_tonight + price - was))
    tonight = yield Field("tonight", "Tonight", likely, range(price + 1))
    before = Row("It was", f"{was}, tonight {was_tonight}")
    yield Ready("Price", notes=(before,))
    tally = yield from ledger.charge(sheet, tonight - was_tonight)
    yield from sheet.write(ledger.PRICE, price)
    lines = (Banner(sheet.name), Row(ledger.PRICE_PAID, str(price)), Row("Tonight", str(tonight)))
    yield Fact("adjustment", (*lines, before), {"seat": seat, "price": price}, (tally,))
    yield Show(lines)
