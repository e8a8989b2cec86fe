"""Troubles, of which a hinted one keeps its words until it resolves."""

from collections.abc import Sequence

from rules.astro_inferno import book
from rules.astro_inferno.book import Trouble
from rules.steps import Button, Fact, Offer, Pick, Procedure, Show, Spell, announce
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text

ITS_WORDS = Offer("words", ((Button.PUSH, "Name it"),))
LABEL = Spell("label", "Label the trouble", "", "No label")
_RESOLUTIONS = {book.PREVENTED: "Prevented", book.REDIRECTED: "Redirected", book.COME_TRUE: "Come true"}


def _words(trouble: Trouble) -> Lines:
    return (Text(f'"{trouble.words}"'),) if trouble.words else ()


def _secret(revealed: Sequence[Trouble]) -> str:
    numbers = [str(trouble.number) for trouble in revealed if trouble.hinted and trouble.words]
    return f"the words of hinted trouble{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""


def told(trouble: Trouble) -> str:
    return "by a hint" if trouble.hinted else "openly"


def declaration(trouble: Trouble) -> Lines:
    head = Text(f"Trouble {trouble.number} stands at the end of verse {trouble.verse}.")
    if trouble.hinted:
        return head, Text("It is only hinted at.")
    return head, *_words(trouble)


def triggered_words(number: int, words: str) -> Procedure[None]:
    quoted = Text(f'"{words}"')
    yield Fact("trouble", (Text(f"Trouble {number}:  {quoted.text}"),), {"number": number})
    yield Show((Banner(f"TROUBLE {number}"), quoted))


def foretold(table: Table, trouble: Trouble) -> Procedure[None]:
    yield Fact("trouble", declaration(trouble), {"number": trouble.number, "verse": trouble.verse})
    due = Text(f"is due in verse {trouble.verse}.")
    yield Show((Banner(f"TROUBLE {trouble.number}"), due, Text(f"It is told {told(trouble)}.")))


def resolve(table: Table, due: Sequence[Trouble]) -> Procedure[Lines]:
    """Asks how each one ends, and prints that. Returns it as the screen has it."""
    results = {}
    lines: list[Line] = []
    for trouble in due:
        ask = f"How does trouble {trouble.number} end?"
        how = _RESOLUTIONS[(yield Pick(f"trouble {trouble.number}", ask, tuple(_RESOLUTIONS.values())))]
        results[str(trouble.number)] = how
        lines += [Text(f"Trouble {trouble.number}"), *_words(trouble), Banner(how.upper())]
    yield Fact("resolution", tuple(lines), {"troubles": results}, secret=_secret(due))
    return tuple(lines) if len(due) == 1 else tuple(Row(f"Trouble {n}", how) for n, how in results.items())


def conflict_over(unresolved: Sequence[Trouble]) -> Procedure[None]:
    lines: list[Line] = []
    for trouble in unresolved:
        lines += [Text(f"Trouble {trouble.number} never came."), *_words(trouble)]
    if lines:
        yield Fact("unresolved", tuple(lines), secret=_secret(unresolved))
    yield from announce("conflict over", (Banner("CONFLICT OVER"),))
