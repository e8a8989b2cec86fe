"""The verse, and who has yet to act in it."""

from collections.abc import Sequence

from rules.astro_inferno import book, troubles
from rules.astro_inferno.ledger import PARTY, PLUS, TO_ACT, VERSE, UseAction
from rules.seating import enter_party, seat_names
from rules.steps import Choice, Fact, Heading, Procedure, Show, announce
from rules.table import Table
from rules.words import Banner, Lines, Text, texts

_NO_VERSE = Show(texts("No verse is running.", "# 2 starts one."))


def start(table: Table) -> Procedure[None]:
    if table.has(TO_ACT):
        yield Show(texts(f"Verse {table.read(VERSE)} is still running.", "# 3 resolves it."))
        return
    verse = table.read(VERSE) + 1
    party = yield from enter_party(table, f"Verse {verse}", table.seats_of(table.read(PARTY)))
    if not book.due(troubles.standing(table), verse):
        yield from troubles.declare(table, "End trouble", verse)
    yield from table.remove_from_all(*PLUS)
    yield from table.write(VERSE, verse)
    yield from table.write(PARTY, table.holders_of(party))
    yield from table.write(TO_ACT, table.holders_of(party))
    declared = (line for trouble in troubles.standing(table) for line in troubles.declaration(trouble))
    yield Heading(f"Verse {verse}")
    yield Fact("verse", (*declared, _waiting(table)), {"to_act": party})
    due = book.due(troubles.standing(table), verse)[0]
    comes = Text(f"Trouble {due.number}, told {troubles.told(due)},  comes as the verse ends.")
    yield Show((Banner(f"VERSE {verse}"), comes, _waiting(table)))


def act(table: Table, seats: Sequence[int]) -> Procedure[None]:
    if table.has(TO_ACT):
        before = to_act(table)
        yield from (UseAction(table.own.remembered_at(TO_ACT), each) for each in table.holders_of(seats))
        extra = (Text(f"{table.name(seat)} had no action left.") for seat in seats if seat not in before)
        yield Fact("verse", (*extra, _waiting(table)), {"to_act": to_act(table)})


def resolve(table: Table) -> Procedure[None]:
    if not table.has(TO_ACT):
        yield _NO_VERSE
    elif not to_act(table) or (yield from _really_ends(table, "early", "verse", _waiting(table))):
        lines = yield from troubles.resolve(table)
        yield from table.erase(TO_ACT)
        yield from table.remove_from_all(*PLUS)
        yield _show(table, lines)


def end_fight(table: Table) -> Procedure[None]:
    """Troubles that never came are revealed, so that no hint goes unanswered."""
    unresolved, warning = troubles.standing(table), Text("That prints the hinted troubles for all to read.")
    hinted = any(trouble.hinted for trouble in unresolved)
    if not table.read(VERSE) and not unresolved:
        yield _NO_VERSE
    elif not hinted or (yield from _really_ends(table, "reveal", "fight", warning)):
        yield from table.erase(VERSE)
        yield from table.erase(TO_ACT)
        yield from troubles.end(table, unresolved)
        yield from table.remove_from_all(*PLUS)
        if unresolved:
            yield troubles.never_came(unresolved)
        yield from announce("conflict over", (Banner("CONFLICT OVER"),))


def _really_ends(table: Table, name: str, what: str, warning: Text) -> Procedure[bool]:
    shows = (Banner(f"END THE {what.upper()}?"), warning)
    sure, _ = yield Choice(name, None, shows, no="Go on", yes="End it")
    if not sure:
        yield _show(table, texts(f"The {what} goes on."))
    return bool(sure)


def to_act(table: Table) -> list[int]:
    return table.seats_of(table.read(TO_ACT))


def _waiting(table: Table) -> Text:
    names = seat_names(table, to_act(table))
    return Text(f"Yet to act: {names}" if names else "All have acted. Those in danger defend.")


def what_next(table: Table) -> str:
    """What the fight waits for. It is empty outside one."""
    if seats := sorted(set(to_act(table))):
        return f"Verse {table.read(VERSE)}, to act: {seat_names(table, seats)}"
    if table.has(TO_ACT):
        return "# 1 defend, then # 3 resolve"
    return "# 2 next verse, # 7 end fight" if table.read(VERSE) else ""


def at_home(table: Table) -> str:
    """The home screen takes only actions, so it points to the defense check."""
    if seats := sorted(set(to_act(table))):
        return f"To act: {seat_names(table, seats)}.  # 1 defend"
    return what_next(table) or "# 1 defend, # 2 start a fight"


def _show(table: Table, lines: Lines) -> Show:
    return Show((*lines, *texts(what_next(table), small=True)))
