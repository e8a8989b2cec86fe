"""The verse: its start, who has yet to act or defend, its end, and which of those comes next."""

from collections.abc import Sequence

from rules.astro_inferno import book, troubles
from rules.astro_inferno.ledger import DEFENDED, PARTY, PLUS, TO_ACT, VERSE, UseAction
from rules.seating import enter_party, seat_names
from rules.steps import Button, Choice, Fact, Heading, Number, Procedure, Sequel, Show, announce
from rules.table import Table
from rules.words import Banner, Text, texts

# These are the ids of the actions that a verse is made of.
NEW_VERSE, ACTION, DEFENSE, RESOLVE = "new verse", "action", "defense", "resolve"
_NO_VERSE = Show(texts("No verse is running.", "# 2 starts one."))
_FURTHEST = 9  # A trouble can be due this many verses ahead.


def in_fight(table: Table) -> bool:
    """Whether a fight is on. It lasts from its first verse until it is ended, even between two verses."""
    return table.read(VERSE) > 0


def in_verse(table: Table) -> bool:
    return table.has(TO_ACT)


def all_have_acted(table: Table) -> bool:
    """Whether a verse has reached its defenses."""
    return in_verse(table) and not to_act(table)


def party(table: Table) -> list[int]:
    return table.seats_of(table.read(PARTY))


def to_act(table: Table) -> list[int]:
    return table.seats_of(table.read(TO_ACT))


def has_defended(table: Table, seat: int) -> bool:
    return table.sheet(seat).read(DEFENDED)


def next_up(table: Table) -> Sequel | None:
    """What ROLL does on a result. Outside a fight it does nothing."""
    if seats := to_act(table):
        return Sequel(Button.ROLL, f"{table.name(seats[0])} acts", ACTION, {"seat": seats[0]})
    if in_verse(table) and all(has_defended(table, seat) for seat in party(table)):
        return Sequel(Button.ROLL, "Resolve", RESOLVE)
    if in_verse(table):
        return Sequel(Button.ROLL, "Defenses", DEFENSE)
    return Sequel(Button.ROLL, "Next verse", NEW_VERSE) if in_fight(table) else None


def start(table: Table) -> Procedure[None]:
    if in_verse(table):
        yield Show(texts(f"Verse {table.read(VERSE)} is still running.", "# 3 resolves it."))
        return
    verse = table.read(VERSE) + 1
    seats = yield from enter_party(table, f"Verse {verse}", party(table) or None)
    if not book.due(troubles.standing(table), verse):
        yield from troubles.declare(table, "End trouble", verse)
    yield from table.remove_from_all(*PLUS)
    yield from table.erase_from_all(DEFENDED)
    yield from table.write(VERSE, verse)
    yield from table.write(PARTY, table.holders_of(seats))
    yield from table.write(TO_ACT, table.holders_of(seats))
    declared = (line for trouble in troubles.standing(table) for line in troubles.declaration(trouble))
    yield Heading(f"Verse {verse}")
    yield Fact("verse", (*declared, _waiting(table)), {"to_act": seats})
    due = book.due(troubles.standing(table), verse)[0]
    comes = Text(f"Trouble {due.number}, told {troubles.how_declared(due)},  comes as the verse ends.")
    yield Show((Banner(f"VERSE {verse}"), comes, _waiting(table)))


def foretell(table: Table) -> Procedure[None]:
    """Declare the end trouble of a later verse."""
    first = table.read(VERSE) + 1
    ahead = range(first, first + _FURTHEST)
    verse = yield Number("verse", "Verse", first, ahead, ask="In which verse is it due?")
    trouble = yield from troubles.declare(table, "Later trouble", verse)
    yield Fact("trouble", troubles.declaration(trouble), {"number": trouble.number, "verse": verse})
    due = texts(f"is due in verse {verse}.", f"It is told {troubles.how_declared(trouble)}.")
    yield Show((Banner(f"TROUBLE {trouble.number}"), *due))


def use_actions(table: Table, seats: Sequence[int]) -> Procedure[None]:
    """In a verse, note that these seats have had their turn, and print who has yet to act."""
    if not in_verse(table):
        return
    out_of_turn = [seat for seat in seats if seat not in to_act(table)]
    for holder in table.holders_of(seats):
        yield UseAction(table.own.remembered_at(TO_ACT), holder)
    remarks = (Text(f"{table.name(seat)} had no action left.") for seat in out_of_turn)
    yield Fact("verse", (*remarks, _waiting(table)), {"to_act": to_act(table)})


def note_defenses(table: Table, seats: Sequence[int]) -> Procedure[None]:
    """Note that these seats have defended. Until all have acted, the adversaries' turn is still to come."""
    if all_have_acted(table):
        for seat in seats:
            yield from table.sheet(seat).write(DEFENDED, True)


def resolve(table: Table) -> Procedure[None]:
    if not in_verse(table):
        yield _NO_VERSE
        return
    if not all_have_acted(table):
        sure = yield from _confirm_end("early", "verse", _waiting(table))
        if not sure:
            return
    lines = yield from troubles.resolve(table)
    yield from table.erase(TO_ACT)
    yield from table.remove_from_all(*PLUS)
    yield Show((*lines, Text("# 7 ends the fight", small=True)))


def end_fight(table: Table) -> Procedure[None]:
    """End the fight, and print the troubles that never came, so that no hint goes unanswered."""
    unresolved = troubles.standing(table)
    if not in_fight(table) and not unresolved:
        yield _NO_VERSE
        return
    if any(trouble.hinted for trouble in unresolved):
        warning = Text("That prints the hinted troubles for all to read.")
        if not (yield from _confirm_end("reveal", "fight", warning)):
            return
    yield from table.erase(VERSE)
    yield from table.erase(TO_ACT)
    yield from troubles.end(table, unresolved)
    yield from table.remove_from_all(*PLUS)
    if unresolved:
        yield troubles.never_came(unresolved)
    yield from announce("conflict over", (Banner("CONFLICT OVER"),))


def _confirm_end(name: str, what: str, warning: Text) -> Procedure[bool]:
    shows = (Banner(f"END THE {what.upper()}?"), warning)
    sure, _ = yield Choice(name, None, shows, no="Go on", yes="End it")
    if not sure:
        yield Show(texts(f"The {what} goes on."))
    return bool(sure)


def _waiting(table: Table) -> Text:
    names = seat_names(table, to_act(table))
    return Text(f"Yet to act: {names}" if names else "All have acted. Those in danger defend.")


def legend(table: Table) -> str:
    """What the fight waits for, to go under a list of seats. It is empty outside a fight."""
    if seats := to_act(table):
        return f"Verse {table.read(VERSE)}, to act: {seat_names(table, seats)}"
    if in_verse(table):
        return "# 1 defend, then # 3 resolve"
    return "# 2 next verse, # 7 end fight" if in_fight(table) else ""


def home_legend(table: Table) -> str:
    """The home screen's legend. That screen rolls only actions, so the legend says how to defend."""
    if seats := to_act(table):
        return f"To act: {seat_names(table, seats)}.  # 1 defend"
    return legend(table) or "# 1 defend, # 2 start a fight"
