"""What the screen and the slip say in Astro Inferno."""

from collections.abc import Sequence

from rules.astro_inferno import book, ledger, odds
from rules.astro_inferno.book import Check, Trouble
from rules.game import card
from rules.odds import percent
from rules.seating import seat_list, seat_names
from rules.steps import (
    Button,
    Choice,
    Fact,
    Hand,
    Heading,
    Offer,
    Pick,
    Procedure,
    Ready,
    Show,
    Tally,
    announce,
)
from rules.table import Sheet, Table
from rules.words import Banner, Figures, Line, Lines, Row, Text, figures

SPEND = Offer("spend", ((Button.PUSH, "spend [+]"),))
ITS_WORDS = Offer("words", ((Button.PUSH, "its words"),))
NO_VERSE = Show((Text("No verse is running. # 2 starts one."),))
NO_SURPRISE = Show((Text("Surprise is for the first verse. # 2 starts it."),))
CARDS = (
    card(
        "Checks",
        "Roll a d20 at or under the goal. Each full 5 under earns a [+].",
        "1 is perfect: it counts as 0 and doubles the [+].",
        "No goal saves a 17, 18 or 19. A 20 botches.",
        "Defense: unharmed with a [+], a negative aspect without.",
        "A failed defense takes damage, and a botched one takes it through armour.",
    ),
    card(
        "The verse",
        "1 The GM declares its end trouble.",
        "2 One action each, in whatever order suits. [+] buys actions, aspects and truths.",
        "A failed action triggers a trouble.",
        "3 The adversaries move, and those in danger defend.",
        "4 The end trouble is prevented, redirected or comes true.",
    ),
)
_HARMS = {"none": "UNHARMED", "aspect": "NEGATIVE ASPECT"}
_USES = {book.EXTRA_ACTION: "An extra action", book.ASPECT: "An aspect", book.TRUTH: "A truth"}
_RESOLUTIONS = {book.PREVENTED: "Prevented", book.REDIRECTED: "Redirected", book.COME_TRUE: "Come true"}
_PREVIEW = 45


def check_ready(table: Table, check: str, goal: int) -> Ready:
    with_plus = Row("With a [+]", percent(odds.chance(goal, lambda each: each.plus)), small=True)
    chance = percent(odds.chance(goal, lambda each: each.passed))
    return Ready(check.capitalize(), chance, notes=(with_plus, *_notes(table)))


def hand(name: str, seat: int, goal: int, modifier: int) -> Hand:
    return Hand(seat, 1, f"{name}  Goal {goal}" + (f"  Modifier {modifier:+d}" if modifier else ""))


def _numbers(check: Check) -> Figures:
    return figures(**{"Die": check.die, "Goal": check.goal, "[+]": check.plus})


def action_outcome(name: str, check: Check, trouble: int | None) -> Procedure[None]:
    data = {"result": check.result, "plus": check.plus, "triggered": not check.passed}
    headline, numbers = Banner(check.result.upper()), _numbers(check)
    if trouble is None:
        yield Fact("outcome", (numbers, headline), data, (Tally("[+] earned", name, check.plus),))
        yield Show((headline, numbers))
    else:
        worse = " A botch can rival an end trouble." if check.result == "botch" else ""
        yield Fact("outcome", (numbers, headline, Text(f"Trouble {trouble} is triggered.{worse}")), data)
        yield Show((headline, numbers, Row(f"Trouble {trouble} triggered")))


def defense_outcome(check: Check) -> Procedure[None]:
    result, headline = Row(check.result.capitalize()), Banner(_HARMS.get(check.harm, check.harm.upper()))
    data = {"result": check.result, "plus": check.plus, "harm": check.harm}
    yield Fact("outcome", (_numbers(check), result, headline), data)
    yield Show((headline, _numbers(check), result))


def surprise_outcome(check: Check) -> Procedure[Lines]:
    headline = Banner("MAY ACT" if check.passed else "SURPRISED")
    numbers = figures(Die=check.die, Goal=check.goal)
    note = () if check.passed else (Text("Defends, but does not act."),)
    yield Fact("outcome", (numbers, headline, *note), {"result": check.result, "may_act": check.passed})
    return (headline, numbers)


def spend_ready(sheet: Sheet) -> Ready:
    return Ready("Spend", notes=(Row(sheet.name, f"{sheet.read(ledger.PLUS)} [+]"),))


def nothing_to_spend(name: str) -> Show:
    return Show((Banner(name), Text("has no [+].")))


def which_use(held: int) -> Pick:
    return Pick("use", f"Spend 1 of {held} [+] on", tuple(_USES.values()))


def spent(name: str, seat: int, use: int, left: int) -> Procedure[None]:
    words = Text(f"{name} spends [+] on  {_USES[use].lower()}.  {left} left.")
    yield Fact("spent", (words,), {"seat": seat, "use": _USES[use], "left": left})
    yield Show((Banner(name), Row(_USES[use]), figures(**{"[+] left": left})))


def corner(table: Table) -> str:
    return f"verse {table.read(ledger.VERSE)}" if table.has(ledger.TO_ACT) else ""


def _notes(table: Table) -> Lines:
    verse, seats = table.read(ledger.VERSE), ledger.to_act(table)
    if seats is None:
        return (Row("# 2 next verse, # 7 end fight", small=True),) if verse else ()
    if seats:
        return (Row(f"Verse {verse}, to act", seat_list(sorted(set(seats))), small=True),)
    return (Row("# 1 defend, then # 3 resolve", small=True),)


def _waiting(table: Table, seats: Sequence[int]) -> Text:
    return Text(
        f"Yet to act: {seat_names(table, seats)}" if seats else "All have acted. Those in danger defend."
    )


def acted(table: Table, seat: int, before: Sequence[int], left: Sequence[int]) -> Fact:
    extra = () if seat in before else (Text(f"{table.name(seat)} had no action left."),)
    return Fact("verse", (*extra, _waiting(table, left)), {"to_act": left})


def still_running(verse: int) -> Show:
    return Show((Text(f"Verse {verse} is still running. # 3 resolves it."),))


def verse_started(table: Table, verse: int, party: Sequence[int]) -> Procedure[None]:
    troubles = table.read(ledger.TROUBLES)
    declared = (line for trouble in troubles for line in _declared(table, trouble))
    yield Heading(f"Verse {verse}")
    yield Fact("verse", (*declared, _waiting(table, party)), {"to_act": party})
    stands = Row(f"Trouble {book.due(troubles, verse)[0].number} stands")
    yield Show((Banner(f"VERSE {verse}"), stands, *_notes(table)))


def _words(table: Table, trouble: Trouble) -> Lines:
    listed = {ledger.fingerprint(words): f'"{words}"' for words in table.cast.lists.get(ledger.END, ())}
    gone = "Its words have gone from the table file."
    return (Text(listed.get(trouble.fingerprint, gone)),) if trouble.fingerprint else ()


def _declared(table: Table, trouble: Trouble) -> Lines:
    head = Text(f"Trouble {trouble.number} stands at the end of verse {trouble.verse}.")
    return (head, Text("It is only hinted at.")) if trouble.hinted else (head, *_words(table, trouble))


def _preview(listed: Sequence[str], line: int) -> Lines:
    words = listed[line - 1] if line else "0 is the GM's own words."
    return (Text(words if len(words) <= _PREVIEW else words[:_PREVIEW] + "...", small=True),)


def trouble_ready(table: Table, title: str, line: int, *, hinted: bool) -> Ready:
    listed = table.cast.lists.get(ledger.END)
    return Ready(title, notes=_preview(listed, line) if listed and not hinted else ())


def triggered_words(table: Table, number: int, line: int) -> Procedure[None]:
    listed = table.cast.lists[ledger.TRIGGERED]
    yield Ready(f"Trouble {number}", notes=_preview(listed, line))
    lines = (Text(f"Trouble {number}:"), Text(f'"{listed[line - 1]}"'))
    yield Fact("trouble", lines, {"number": number, "line": line})
    yield Show((Banner(f"TROUBLE {number}"), *_preview(listed, line)))


def foretold(table: Table, trouble: Trouble) -> Procedure[None]:
    yield Fact("trouble", _declared(table, trouble), {"number": trouble.number, "verse": trouble.verse})
    yield Show((Banner(f"TROUBLE {trouble.number}"), Text(f"is due in verse {trouble.verse}.")))


def _sure(table: Table, name: str, shows: Lines, otherwise: str) -> Procedure[bool]:
    if not (sure := bool((yield Choice(name, None, shows, no="no", yes="yes")).yes)):
        yield Show((Text(otherwise), *_notes(table)))
    return sure


def end_verse_early(table: Table) -> Procedure[bool]:
    return _sure(table, "early", (Banner("END THE VERSE?"), *_notes(table)), "The verse goes on.")


def reveal_hints(table: Table) -> Procedure[bool]:
    shows = (Banner("END THE FIGHT?"), Text("That prints the hinted troubles."))
    return _sure(table, "reveal", shows, "The fight goes on.")


def resolve(table: Table, due: Sequence[Trouble]) -> Procedure[Lines]:
    results = {}
    lines: list[Line] = []
    for trouble in due:
        pick = Pick(f"trouble {trouble.number}", f"Trouble {trouble.number} is", tuple(_RESOLUTIONS.values()))
        results[str(trouble.number)] = how = _RESOLUTIONS[(yield pick)]
        lines += [Text(f"Trouble {trouble.number}"), *_words(table, trouble), Banner(how.upper())]
    yield Fact("resolution", tuple(lines), {"troubles": results})
    rows = [Row(f"Trouble {number}", how) for number, how in results.items()]
    return tuple(lines[-1:] if len(rows) == 1 else rows if len(rows) <= 3 else [Row("The slip has them all")])


def show(table: Table, lines: Lines) -> Show:
    """A result, and under it what the verse waits for now."""
    return Show((*lines, *_notes(table)))


def conflict_over(table: Table, unresolved: Sequence[Trouble]) -> Procedure[None]:
    lines: list[Line] = []
    for trouble in unresolved:
        lines += [Text(f"Trouble {trouble.number} never came."), *_words(table, trouble)]
    if lines:
        yield Fact("unresolved", tuple(lines))
    yield from announce("conflict over", (Banner("CONFLICT OVER"),))
