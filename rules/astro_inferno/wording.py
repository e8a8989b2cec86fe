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
from rules.words import Banner, Dice, Figures, Line, Lines, Row, Text, figures

SPEND = Offer("spend", ((Button.PUSH, "Spend [+]"),))
ITS_WORDS = Offer("words", ((Button.PUSH, "Name it"),))
NO_VERSE = Show((Text("No verse is running."), Text("# 2 starts one.")))
NO_SURPRISE = Show((Text("Surprise is for the first verse of a fight."), Text("# 2 starts it.")))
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

# Checks


def check_ready(table: Table, kind: str, seat: int, goal: int) -> Ready:
    chance = percent(odds.chance(goal, lambda check: check.passed))
    with_plus = Text(f"{percent(odds.chance(goal, lambda check: check.plus))} with a [+]")
    return Ready(kind.capitalize(), chance, notes=(with_plus,), again=f"{table.name(seat)} again")


def hand(name: str, seat: int, goal: int, modifier: int) -> Hand:
    return Hand(seat, 1, f"{name}  Goal {goal}" + (f"  Modifier {modifier:+d}" if modifier else ""))


def _numbers(check: Check) -> Figures:
    return figures(**{"Die": check.die, "Goal": check.goal, "[+]": check.plus})


def _sum(check: Check) -> Lines:
    """The die, and how it stands to the goal."""
    die = Dice((check.die,), frozenset([0] if check.passed else []))
    if check.result == "perfect":
        return die, Text(f"As a 0: {check.goal} under goal" if check.goal > 0 else "1 succeeds at any goal")
    if check.die >= book.ALWAYS_FAILS:
        return die, Text(f"{check.die} fails at any goal")
    if not check.passed:
        return die, Text(f"{check.die - check.goal} over goal {check.goal}")
    under = check.goal - check.die
    return die, Text(f"{under} under goal {check.goal}" if under else f"Just meets goal {check.goal}")


def action_outcome(name: str, check: Check, trouble: int | None) -> Procedure[None]:
    data = {"result": check.result, "plus": check.plus, "triggered": not check.passed}
    headline, numbers = Banner(check.result.upper()), _numbers(check)
    if trouble is None:
        yield Fact("outcome", (numbers, headline), data, (Tally("[+] earned", name, check.plus),))
        doubled = f"2 x {check.plus // 2} = " if check.result == "perfect" and check.plus else ""
        yield Show((headline, *_sum(check), Text(f"earns {doubled}{check.plus or 'no'} [+]")))
    else:
        worse = " A botch can rival an end trouble." if check.result == "botch" else ""
        yield Fact("outcome", (numbers, headline, Text(f"Trouble {trouble} is triggered.{worse}")), data)
        yield Show((headline, *_sum(check), Text(f"Trouble {trouble} is triggered")))


def defense_outcome(check: Check) -> Procedure[None]:
    result, headline = check.result.capitalize(), Banner(_HARMS.get(check.harm, check.harm.upper()))
    data = {"result": check.result, "plus": check.plus, "harm": check.harm}
    yield Fact("outcome", (_numbers(check), Row(result), headline), data)
    how = f"{result} with {'a' if check.plus else 'no'} [+]" if check.passed else result
    yield Show((headline, *_sum(check), Text(how)))


def surprise_outcome(check: Check) -> Procedure[None]:
    headline = Banner("MAY ACT" if check.passed else "SURPRISED")
    note = () if check.passed else (Text("Defends, but does not act."),)
    data = {"result": check.result, "may_act": check.passed}
    yield Fact("outcome", (figures(Die=check.die, Goal=check.goal), headline, *note), data)
    yield Show((headline, *_sum(check), *note))


# Spending [+]


def sheet(table: Table, sheet: Sheet) -> Lines:
    plus = (Row("[+] to spend", str(held)),) if (held := sheet.read(ledger.PLUS)) else ()
    goals = ((kind, sheet.read(key)) for kind, key in ledger.GOALS.items() if sheet.has(key))
    return (*plus, *(Row(f"Last {kind} goal", str(goal)) for kind, goal in goals))


def spend_ready(sheet: Sheet) -> Ready:
    review = (Row(sheet.name, f"has {sheet.read(ledger.PLUS) or 'no'} [+]"),)
    return Ready("Spend [+]", review=review, confirm="Next")


def nothing_to_spend(name: str) -> Show:
    return Show((Banner(name), Text("has no [+].")))


def which_use(held: int) -> Pick:
    return Pick("use", f"Spend 1 of {held} [+] on", tuple(_USES.values()), leave="later")


def spent(name: str, seat: int, use: int, left: int) -> Procedure[None]:
    words = Text(f"{name} spends [+] on  {_USES[use].lower()}.  {left} left.")
    yield Fact("spent", (words,), {"seat": seat, "use": _USES[use], "left": left})
    yield Show((Banner(name), Text(f"buys {_USES[use].lower()}"), Text(f"{left or 'No'} [+] left")))


# Verses


def corner(table: Table) -> str:
    return f"verse {table.read(ledger.VERSE)}" if table.has(ledger.TO_ACT) else ""


def what_next(table: Table) -> str:
    """What the fight waits for. It is empty outside one."""
    verse, seats = table.read(ledger.VERSE), ledger.to_act(table)
    if seats is None:
        return "# 2 next verse, # 7 end fight" if verse else ""
    if seats:
        return f"Verse {verse}, seats to act: {seat_list(sorted(set(seats)))}"
    return "# 1 defend, then # 3 resolve"


def show(table: Table, lines: Lines) -> Show:
    return Show((*lines, Text(what_next(table), small=True)) if table.read(ledger.VERSE) else lines)


def _waiting(table: Table, seats: Sequence[int]) -> Text:
    return Text(
        f"Yet to act: {seat_names(table, seats)}" if seats else "All have acted. Those in danger defend."
    )


def acted(table: Table, seat: int, before: Sequence[int], left: Sequence[int]) -> Fact:
    extra = () if seat in before else (Text(f"{table.name(seat)} had no action left."),)
    return Fact("verse", (*extra, _waiting(table, left)), {"to_act": left})


def still_running(verse: int) -> Show:
    return Show((Text(f"Verse {verse} is still running."), Text("# 3 resolves it.")))


def verse_started(table: Table, verse: int, party: Sequence[int]) -> Procedure[None]:
    troubles = table.read(ledger.TROUBLES)
    declared = (line for trouble in troubles for line in _declared(table, trouble))
    yield Heading(f"Verse {verse}")
    yield Fact("verse", (*declared, _waiting(table, party)), {"to_act": party})
    stands = Text(f"Trouble {book.due(troubles, verse)[0].number} stands at its end.")
    yield Show((Banner(f"VERSE {verse}"), stands, _waiting(table, party)))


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


# Troubles


def _words(table: Table, trouble: Trouble) -> Lines:
    listed = {ledger.fingerprint(words): f'"{words}"' for words in table.cast.lists.get(ledger.END, ())}
    gone = "Its words have gone from the table file."
    return (Text(listed.get(trouble.fingerprint, gone)),) if trouble.fingerprint else ()


def _secret(revealed: Sequence[Trouble]) -> str:
    numbers = [str(trouble.number) for trouble in revealed if trouble.hinted and trouble.fingerprint]
    return f"the words of hinted trouble{'s' * (len(numbers) > 1)} {', '.join(numbers)}" if numbers else ""


def _declared(table: Table, trouble: Trouble) -> Lines:
    head = Text(f"Trouble {trouble.number} stands at the end of verse {trouble.verse}.")
    return (head, Text("It is only hinted at.")) if trouble.hinted else (head, *_words(table, trouble))


def trouble_ready(table: Table, title: str, line: int, *, hinted: bool) -> Ready:
    listed, words = table.cast.lists.get(ledger.END), "The GM tells it to the table."
    if listed:
        words = f"1 to {len(listed)} from the table file, or 0 for the GM's own words"
    if listed and line and not hinted:
        words = listed[line - 1]
    return Ready(title, notes=(Text(words, small=True),), confirm="Declare it")


def triggered_words(table: Table, number: int, line: int) -> Procedure[None]:
    listed = table.cast.lists[ledger.TRIGGERED]
    words = Text(f'"{listed[line - 1]}"')
    yield Ready(f"Trouble {number}", f"1 to {len(listed)}", notes=(words,), confirm="Print it")
    yield Fact("trouble", (Text(f"Trouble {number}:"), words), {"number": number, "line": line})
    yield Show((Banner(f"TROUBLE {number}"), words))


def foretold(table: Table, trouble: Trouble) -> Procedure[None]:
    yield Fact("trouble", _declared(table, trouble), {"number": trouble.number, "verse": trouble.verse})
    yield Show((Banner(f"TROUBLE {trouble.number}"), Text(f"is due in verse {trouble.verse}.")))


def resolve(table: Table, due: Sequence[Trouble]) -> Procedure[Lines]:
    """Asks how each one ends, and prints that. Returns it as the screen has it."""
    results = {}
    lines: list[Line] = []
    for trouble in due:
        ask = f"How does trouble {trouble.number} end?"
        how = _RESOLUTIONS[(yield Pick(f"trouble {trouble.number}", ask, tuple(_RESOLUTIONS.values())))]
        results[str(trouble.number)] = how
        lines += [Text(f"Trouble {trouble.number}"), *_words(table, trouble), Banner(how.upper())]
    yield Fact("resolution", tuple(lines), {"troubles": results}, secret=_secret(due))
    return tuple(lines) if len(due) == 1 else tuple(Row(f"Trouble {n}", how) for n, how in results.items())


def conflict_over(table: Table, unresolved: Sequence[Trouble]) -> Procedure[None]:
    lines: list[Line] = []
    for trouble in unresolved:
        lines += [Text(f"Trouble {trouble.number} never came."), *_words(table, trouble)]
    if lines:
        yield Fact("unresolved", tuple(lines), secret=_secret(unresolved))
    yield from announce("conflict over", (Banner("CONFLICT OVER"),))
