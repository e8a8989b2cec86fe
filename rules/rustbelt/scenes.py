"""The end of a scene, and the summary that ends an evening."""

from rules.board import forget_fates
from rules.fight import FATE
from rules.npcs import leaving
from rules.rustbelt import debts, harm, ledger, pairings, sheets
from rules.rustbelt.book.character import ends_with_scene
from rules.seating import enter_seats, npc_seats
from rules.steps import Fact, Gist, Procedure, Ready, announce
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Banner, Line, Row, Text


def _end_scene(table: Table) -> Procedure[list[Line]]:
    """End minor Injuries and all Influence, and return lines that say so.

    An Injury that is still a secret was no part of the scene, so it stays.
    """
    lines: list[Line] = []
    for sheet in table.everybody():
        for label, points in ledger.injuries(sheet).items():
            if ends_with_scene(points):
                yield from sheet.remove(ledger.INJURIES, label)
                lines.append(Row(sheet.name, f"{harm.injury_in_words(label, points)} ends"))
    if any(map(ledger.influences, table.sheets())):
        lines.append(Text("All Influence ends."))
    yield from table.remove_from_all(ledger.INFLUENCES)
    yield from table.own.add(*ledger.SCENE, 1)
    return lines


def _clear(table: Table, seat: int) -> Procedure[None]:
    """Empty an NPC's seat.

    An unnamed sheet passes to the next NPC, who must not inherit its conflicts or its tries at Influence.
    """
    gone = table.sheet(seat).holder
    yield from table.clear(seat)
    if table.sheet_of(gone).named:
        return
    yield from pairings.forget(table, gone)
    for sheet in table.sheets():
        for name, by in sheet.with_secrets.values(ledger.TRIED_BY).items():
            if by == gone:
                yield from sheet.remove(ledger.TRIED_BY, name)


def new_scene(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Leaves", npc_seats(table), ask="any NPC leaving?", anyone=False)
    notes = (Text("Influence and minor Injuries end.", small=True),)
    yield Ready("New scene", notes=notes, confirm="Start it")
    cleared: list[Line] = [leaving(table, seat) for seat in seats]
    for seat in seats:
        yield from _clear(table, seat)
    ended = yield from _end_scene(table)
    scene = table.own.number(*ledger.SCENE)
    yield Gist("New scene", str(scene))
    yield from announce("scene", (Banner(f"SCENE {scene}"), *ended, *cleared), scene=scene, cleared=seats)


def _in_summary(table: Table, sheet: Sheet) -> bool:
    """Whether the summary lists this character.

    It lists anyone who is dead or fled, and the players and tonight's NPCs who have harm or a Price.
    """
    # With no player named, any seat but the GM's may be a player's.
    has_players = any(map(table.player, SEATS))
    plays_by_number = not (sheet.named or has_players) and sheet.holder != table.sheet(GM).holder
    played = sheet.read(ledger.PLAYED) or sheet.number(*ledger.TONIGHT) > 0
    is_here = sheet.seat is not None or played or plays_by_number
    return sheet.has(FATE) or (is_here and ledger.has_harm_or_price(sheet))


def summary(table: Table) -> Procedure[None]:
    """End the evening: print everyone's harm and Price, and clear what is kept only for tonight."""
    lines = yield from _end_scene(table)
    for sheet in table.sheets():
        if _in_summary(table, sheet):
            lines += [Banner(sheet.name, sheet.read(FATE)), *sheets.harm_and_price(sheet)]
    yield from table.remove_from_all(*ledger.TONIGHT)
    yield from table.remove_from_all(debts.DEBTS)  # What is owed stays so, but its rolls are past repair.
    yield from table.erase_from_all(ledger.PLAYED)
    yield from forget_fates(table)
    if level := ledger.rust_level(table):
        lines.append(Row("Rust level", str(level)))
    yield Fact("summary", tuple(lines) or (Text("No Price and no harm."),))
