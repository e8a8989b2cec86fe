"""Troubles, of which a hinted one keeps its words until it resolves."""

from collections.abc import Sequence
from dataclasses import replace

from rules.astro_inferno import book, ledger
from rules.astro_inferno.book import Trouble
from rules.astro_inferno.ledger import TROUBLES
from rules.steps import (
    Branch,
    Button,
    Fact,
    FollowUp,
    Listed,
    Number,
    Offer,
    Pick,
    Procedure,
    Ready,
    Serial,
    Show,
    Spell,
)
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text, texts

SERIES = "troubles"
_LABEL = Spell("label", "Label the trouble", "", "No label")
_RESOLUTIONS = {book.PREVENTED: "Prevented", book.REDIRECTED: "Redirected", book.COME_TRUE: "Come true"}
_FURTHEST = 9  # A trouble can be due this many verses ahead.
_OPENLY, _HINTED = 1, 2


def standing(table: Table) -> list[Trouble]:
    return list(table.own.values(TROUBLES).values())


def end(table: Table, ended: Sequence[Trouble]) -> Procedure[None]:
    for name, trouble in table.own.values(TROUBLES).items():
        if trouble in ended:
            yield from table.own.remove(TROUBLES, name)


def _enter_words(listed: Sequence[str], ready: Ready, line: int | None, *, hidden: bool) -> Procedure[str]:
    """A line of the GM's list, or a label. No line is shown before it is drawn, as players see the screen."""
    if (yield Branch("label", Button.PUSH, ("Label", "No label"))):
        yield replace(ready, confirm="Type it", prompt=texts("Next, type its label."))
        return str((yield _LABEL))
    if listed:
        ask = f"1 to {len(listed)} from the table file" + ", or 0 to say it" * (line == 0)
        line = yield Number("line", "Line", line, range(line != 0, len(listed) + 1), secret=hidden, ask=ask)
    yield ready
    return listed[line - 1] if line else ""


def name_triggered(table: Table, number: int) -> Procedure[None]:
    yield Offer((FollowUp("words", Button.PUSH, "Name it"),))
    listed = table.own.with_secrets.get(ledger.TRIGGERED)
    ready = Ready(f"Trouble {number}", confirm="Print it")
    if words := (yield from _enter_words(listed, ready, None, hidden=False)) if listed else (yield _LABEL):
        yield Fact("trouble", texts(f'Trouble {number}:  "{words}"'), {"number": number})
        yield Show((Banner(f"TROUBLE {number}"), Text(f'"{words}"')))


def declare(table: Table, title: str, verse: int) -> Procedure[Trouble]:
    options = {_OPENLY: "Openly", _HINTED: "By a hint or riddle"}
    briefly = {_OPENLY: ("Declared", "openly"), _HINTED: ("Declared", "by hint")}
    hinted = (yield Listed("how", "Declared", _OPENLY, options, ask="told how?", words=briefly)) == _HINTED
    listed, ready = table.own.with_secrets.get(ledger.END) or [], Ready(title, confirm="Declare it")
    words = yield from _enter_words(listed, ready, 0, hidden=hinted)
    trouble = Trouble((yield Serial(SERIES)), words, hinted, verse)
    yield from table.own.make(TROUBLES, trouble)
    return trouble


def foretell(table: Table) -> Procedure[None]:
    first = table.read(ledger.VERSE) + 1
    ahead = range(first, first + _FURTHEST)
    verse = yield Number("verse", "Verse", first, ahead, ask="In which verse is it due?")
    trouble = yield from declare(table, "Later trouble", verse)
    yield Fact("trouble", declaration(trouble), {"number": trouble.number, "verse": verse})
    due = texts(f"is due in verse {verse}.", f"It is told {told(trouble)}.")
    yield Show((Banner(f"TROUBLE {trouble.number}"), *due))


def resolve(table: Table) -> Procedure[Lines]:
    """Asks how each one that is due ends, and prints that. Returns it as the screen has it."""
    due, results = book.due(standing(table), table.read(ledger.VERSE)), {}
    lines: list[Line] = []
    for trouble in due:
        ask = f"How does trouble {trouble.number} end?"
        how = _RESOLUTIONS[(yield Pick(f"trouble {trouble.number}", ask, tuple(_RESOLUTIONS.values())))]
        results[str(trouble.number)] = how
        lines += [*texts(f"Trouble {trouble.number}", _quoted(trouble)), Banner(how.upper())]
    yield Fact("resolution", tuple(lines), {"troubles": results}, secret=_secret(due))
    yield from end(table, due)
    return tuple(lines) if len(due) == 1 else tuple(Row(f"Trouble {n}", how) for n, how in results.items())


def never_came(unresolved: Sequence[Trouble]) -> Fact:
    lines = (line for it in unresolved for line in texts(f"Trouble {it.number} never came.", _quoted(it)))
    return Fact("unresolved", tuple(lines), secret=_secret(unresolved))


def told(trouble: Trouble) -> str:
    return "by a hint" if trouble.hinted else "openly"


def declaration(trouble: Trouble) -> Lines:
    words = "It is only hinted at." if trouble.hinted else _quoted(trouble)
    return texts(f"Trouble {trouble.number} stands at the end of verse {trouble.verse}.", words)


def _quoted(trouble: Trouble) -> str:
    return f'"{trouble.words}"' if trouble.words else ""


def _secret(revealed: Sequence[Trouble]) -> str:
    numbers = [str(trouble.number) for trouble in revealed if trouble.hinted and trouble.words]
    return f"the words of hinted trouble{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""
