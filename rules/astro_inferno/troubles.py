"""Declaring, naming and resolving troubles. The words of a hinted one are secret until it resolves."""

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
_OPENLY, _HINTED = 1, 2
_SAID_ALOUD = 0  # This line number takes no words from the table file.


def standing(table: Table) -> list[Trouble]:
    """The troubles that have been declared, and have yet to resolve."""
    return list(table.own.values(TROUBLES).values())


def end(table: Table, ended: Sequence[Trouble]) -> Procedure[None]:
    for name, trouble in table.own.values(TROUBLES).items():
        if trouble in ended:
            yield from table.own.remove(TROUBLES, name)


def _enter_words(listed: Sequence[str], ready: Ready, *, optional: bool, hidden: bool) -> Procedure[str]:
    """Ask for a line of the GM's list, or for a label. The list is never shown, as players see the screen."""
    if (yield Branch("label", Button.PUSH, ("Label", "No label"))):
        yield replace(ready, confirm="Type it", prompt=texts("Next, type its label."))
        return str((yield _LABEL))
    line = _SAID_ALOUD
    if listed:
        last = len(listed)
        ask = f"1 to {last} from the table file"
        field = Number("line", "Line", None, range(1, last + 1), secret=hidden, ask=ask)
        if optional:
            field = replace(field, default=_SAID_ALOUD, allowed=range(last + 1), ask=f"{ask}, or 0 to say it")
        line = yield field
    yield ready
    return "" if line == _SAID_ALOUD else listed[line - 1]


def name_triggered(table: Table, number: int) -> Procedure[None]:
    """Offer to give words to the trouble that an action has just triggered."""
    yield Offer((FollowUp("words", Button.PUSH, "Name it"),))
    if listed := table.own.with_secrets.get(ledger.TRIGGERED):
        ready = Ready(f"Trouble {number}", confirm="Print it")
        words = yield from _enter_words(listed, ready, optional=False, hidden=False)
    else:
        words = yield _LABEL
    if words:
        yield Fact("trouble", texts(f'Trouble {number}:  "{words}"'), {"number": number})
        yield Show((Banner(f"TROUBLE {number}"), Text(f'"{words}"')))


def declare(table: Table, title: str, verse: int) -> Procedure[Trouble]:
    """Ask how a trouble is declared and what its words are, and keep it until the end of this verse."""
    options = {_OPENLY: "Openly", _HINTED: "By a hint or riddle"}
    briefly = {_OPENLY: ("Declared", "openly"), _HINTED: ("Declared", "by hint")}
    how = yield Listed("how", "Declared", _OPENLY, options, ask="told how?", words=briefly)
    hinted = how == _HINTED
    listed = table.own.with_secrets.get(ledger.END) or []
    words = yield from _enter_words(listed, Ready(title, confirm="Declare it"), optional=True, hidden=hinted)
    number = yield Serial(SERIES)
    trouble = Trouble(number, words, hinted, verse)
    yield from table.own.make(TROUBLES, trouble)
    return trouble


def resolve(table: Table) -> Procedure[Lines]:
    """Ask how each trouble that is due ends, and print the answers. Returns the lines for the screen."""
    due = book.due(standing(table), table.read(ledger.VERSE))
    results = {}
    lines: list[Line] = []
    for trouble in due:
        ask = f"How does trouble {trouble.number} end?"
        picked = yield Pick(f"trouble {trouble.number}", ask, tuple(_RESOLUTIONS.values()))
        how = _RESOLUTIONS[picked]
        results[str(trouble.number)] = how
        lines += [*texts(f"Trouble {trouble.number}", _quoted(trouble)), Banner(how.upper())]
    yield Fact("resolution", tuple(lines), {"troubles": results}, secret=_secret(due))
    yield from end(table, due)
    if len(due) == 1:
        return tuple(lines)
    return tuple(Row(f"Trouble {number}", how) for number, how in results.items())


def never_came(unresolved: Sequence[Trouble]) -> Fact:
    lines: list[Line] = []
    for trouble in unresolved:
        lines += texts(f"Trouble {trouble.number} never came.", _quoted(trouble))
    return Fact("unresolved", tuple(lines), secret=_secret(unresolved))


def how_declared(trouble: Trouble) -> str:
    return "by a hint" if trouble.hinted else "openly"


def declaration(trouble: Trouble) -> Lines:
    words = "It is only hinted at." if trouble.hinted else _quoted(trouble)
    return texts(f"Trouble {trouble.number} stands at the end of verse {trouble.verse}.", words)


def _quoted(trouble: Trouble) -> str:
    return f'"{trouble.words}"' if trouble.words else ""


def _secret(revealed: Sequence[Trouble]) -> str:
    """What printing these troubles gives away, for the warning before a void."""
    numbers = [str(trouble.number) for trouble in revealed if trouble.hinted and trouble.words]
    if not numbers:
        return ""
    noun = "trouble" if len(numbers) == 1 else "troubles"
    return f"the words of hinted {noun} {', '.join(numbers)}"
