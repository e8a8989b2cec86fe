"""The verse, and who has yet to act in it."""

from collections.abc import Sequence

from rules.astro_inferno import book, ledger
from rules.astro_inferno.wording.troubles import declaration, told
from rules.seating import LEGEND_LETTERS, seat_names, seats_in_brief
from rules.steps import Choice, Fact, Heading, Procedure, Show
from rules.table import Table
from rules.words import Banner, Lines, Text

NO_VERSE = Show((Text("No verse is running."), Text("# 2 starts one.")))


def corner(table: Table) -> str:
    return f"verse {table.read(ledger.VERSE)}" if table.has(ledger.TO_ACT) else ""


def what_next(table: Table) -> str:
    """What the fight waits for. It is empty outside one."""
    verse, seats = table.read(ledger.VERSE), ledger.to_act(table)
    if seats is None:
        return "# 2 next verse, # 7 end fight" if verse else ""
    if seats:
        return seats_in_brief(table, sorted(set(seats)), f"Verse {verse}, to act: ")
    return "# 1 defend, then # 3 resolve"


def at_home(table: Table) -> str:
    """The home screen takes only actions, so it points to the defense check where there is room."""
    if seats := ledger.to_act(table):
        waiting = seats_in_brief(table, sorted(set(seats)), "To act: ")
        both = f"{waiting}.  # 1 defend"
        return both if len(both) <= LEGEND_LETTERS else waiting
    return what_next(table) or "# 1 defend"


def show(table: Table, lines: Lines) -> Show:
    return Show((*lines, Text(what_next(table), small=True)) if table.read(ledger.VERSE) else lines)


def _waiting(table: Table, seats: Sequence[int]) -> Text:
    return Text(
        f"Yet to act: {seat_names(table, seats)}" if seats else "All have acted. Those in danger defend."
    )


def acted(table: Table, seats: Sequence[int], before: Sequence[int], left: Sequence[int]) -> Fact:
    extra = (Text(f"{table.name(seat)} had no action left.") for seat in seats if seat not in before)
    return Fact("verse", (*extra, _waiting(table, left)), {"to_act": left})


def still_running(verse: int) -> Show:
    return Show((Text(f"Verse {verse} is still running."), Text("# 3 resolves it.")))


def verse_started(table: Table, verse: int, party: Sequence[int]) -> Procedure[None]:
    troubles = table.read(ledger.TROUBLES)
    declared = (line for trouble in troubles for line in declaration(trouble))
    yield Heading(f"Verse {verse}")
    yield Fact("verse", (*declared, _waiting(table, party)), {"to_act": party})
    due = book.due(troubles, verse)[0]
    comes = Text(f"Trouble {due.number}, told {told(due)},  comes as the verse ends.")
    yield Show((Banner(f"VERSE {verse}"), comes, _waiting(table, party)))


def _sure(table: Table, question: Choice, otherwise: str) -> Procedure[bool]:
    if not (sure := bool((yield question).yes)):
        yield show(table, (Text(otherwise),))
    return sure


def end_verse_early(table: Table) -> Procedure[bool]:
    shows = (Banner("END THE VERSE?"), _waiting(table, ledger.to_act(table) or ()))
    return _sure(table, Choice("early", None, shows, no="Go on", yes="End it"), "The verse goes on.")


def reveal_hints(table: Table) -> Procedure[bool]:
    shows = (Banner("END THE FIGHT?"), Text("That prints the hinted troubles for all to read."))
    return _sure(table, Choice("reveal", None, shows, no="Go on", yes="End it"), "The fight goes on.")
