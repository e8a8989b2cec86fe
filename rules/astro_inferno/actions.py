"""Each Astro Inferno action, from its first key to its last line."""

from functools import reduce

from rules import everyone
from rules.astro_inferno import book, forms, ledger
from rules.astro_inferno.book import DIE, Check, Trouble
from rules.astro_inferno.ledger import PARTY, PLUS, TO_ACT, TROUBLES, VERSE
from rules.astro_inferno.wording import checks, spending, troubles, verses
from rules.party import holders_of, seats_of
from rules.seating import LAST_SEAT, enter_party, enter_seat
from rules.steps import Procedure, Ready, Throw
from rules.table import Table


def action(table: Table) -> Procedure[None]:
    rolled, notes = (yield from _roll(table, "action")), {}
    for seat, check in rolled.items():
        sheet = table.sheet(seat)
        yield from sheet.write(PLUS, book.plus_after(check, sheet.read(PLUS), in_verse=table.has(TO_ACT)))
        trouble = None if check.passed else (yield from ledger.number_trouble(table))
        notes[seat] = f"trouble {trouble}" if trouble else f"{check.plus} [+]" if check.plus else "success"
    if len(rolled) > 1:
        yield from checks.ranked(table, rolled, notes)
        yield from _act(table, list(rolled))
        return
    yield from checks.action_outcome(sheet.name, check, trouble)
    yield from _act(table, [seat])
    if check.plus:
        yield spending.SPEND
        yield from _spend(table, seat)
    elif trouble:
        yield troubles.ITS_WORDS
        listed = ledger.phrases(table, ledger.TRIGGERED)
        form = forms.words_of(listed, Ready(f"Trouble {trouble}", confirm="Print it"), None, hidden=False)
        if words := (yield from form) if listed else (yield troubles.LABEL):
            yield from troubles.triggered_words(trouble, words)


def defense(table: Table) -> Procedure[None]:
    rolled = yield from _roll(table, "defense")
    if len(rolled) > 1:
        yield from checks.ranked(table, rolled, {seat: checks.harm(check) for seat, check in rolled.items()})
    else:
        [(seat, check)] = rolled.items()
        yield from checks.defense_outcome(table.name(seat), check)


def surprise(table: Table) -> Procedure[None]:
    if table.read(VERSE) != book.SURPRISE_VERSE or not table.has(TO_ACT):
        yield checks.NO_SURPRISE
        return
    rolled = yield from _roll(table, "surprise")
    if len(rolled) > 1:
        yield from checks.ranked(
            table, rolled, {seat: checks.alertness(check) for seat, check in rolled.items()}
        )
    else:
        [(seat, check)] = rolled.items()
        yield from checks.surprise_outcome(table.name(seat), check)
    if surprised := [seat for seat, check in rolled.items() if not check.passed]:
        yield from _act(table, surprised)


def spend_later(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who spends?")
    yield spending.spend_ready(table.sheet(seat))
    if table.sheet(seat).read(PLUS):
        yield from _spend(table, seat)
    else:
        yield spending.nothing_to_spend(table.name(seat))


def start_verse(table: Table) -> Procedure[None]:
    if table.has(TO_ACT):
        yield verses.still_running(table.read(VERSE))
        return
    verse = table.read(VERSE) + 1
    party = yield from enter_party(table, f"Verse {verse}", seats_of(table, table.read(PARTY)))
    if not book.due(table.read(TROUBLES), verse):
        yield from _declare(table, "End trouble", verse)
    yield from table.erase_from_all(PLUS)
    yield from table.write(VERSE, verse)
    yield from table.write(PARTY, holders_of(table, party))
    yield from ledger.keep_to_act(table, party)
    yield from verses.verse_started(table, verse, party)


def foretell(table: Table) -> Procedure[None]:
    trouble = yield from _declare(table, "Later trouble", (yield forms.due_verse(table)))
    yield from troubles.foretold(table, trouble)


def resolve(table: Table) -> Procedure[None]:
    if not table.has(TO_ACT):
        yield verses.NO_VERSE
    elif not ledger.to_act(table) or (yield from verses.end_verse_early(table)):
        due = book.due(table.read(TROUBLES), table.read(VERSE))
        lines = yield from troubles.resolve(table, due)
        yield from table.write(TROUBLES, [each for each in table.read(TROUBLES) if each not in due])
        yield from table.erase(TO_ACT)
        yield from table.erase_from_all(PLUS)
        yield verses.show(table, lines)


def end_conflict(table: Table) -> Procedure[None]:
    """Troubles that never came are revealed, so that no hint goes unanswered."""
    unresolved = table.read(TROUBLES)
    if not table.read(VERSE) and not unresolved:
        yield verses.NO_VERSE
    elif not any(trouble.hinted for trouble in unresolved) or (yield from verses.reveal_hints(table)):
        yield from table.erase(VERSE)
        yield from table.erase(TO_ACT)
        yield from table.erase(TROUBLES)
        yield from table.erase_from_all(PLUS)
        yield from troubles.conflict_over(unresolved)


def _roll(table: Table, kind: str) -> Procedure[dict[int, Check]]:
    goals, modifier = yield from forms.check(table, kind)
    first, *others = goals
    yield Ready(everyone.TITLE) if others else checks.check_ready(table, kind, first, goals[first] + modifier)
    for seat, goal in goals.items():
        yield from table.sheet(seat).write(ledger.GOALS[kind], goal)
    yield from table.write(LAST_SEAT, first)
    hands = (checks.hand(table.name(seat), seat, goal, modifier) for seat, goal in goals.items())
    dice = yield Throw(DIE, tuple(hands))
    return {seat: Check(goals[seat] + modifier, die) for seat, (die,) in zip(goals, dice, strict=True)}


def _act(table: Table, seats: list[int]) -> Procedure[None]:
    if (before := ledger.to_act(table)) is not None:
        left = reduce(book.after_acting, seats, before)
        yield from ledger.keep_to_act(table, left)
        yield verses.acted(table, seats, before, left)


def _spend(table: Table, seat: int) -> Procedure[None]:
    for left in reversed(range(table.sheet(seat).read(PLUS))):
        use = yield spending.which_use(left + 1)
        yield from table.sheet(seat).write(PLUS, left)
        if use == book.EXTRA_ACTION and (seats := ledger.to_act(table)) is not None:
            yield from ledger.keep_to_act(table, [*seats, seat])
        yield from spending.spent(table.name(seat), seat, use, left)
        if left:
            yield spending.SPEND


def _declare(table: Table, title: str, verse: int) -> Procedure[Trouble]:
    hinted, words = yield from forms.trouble(table, title)
    return (yield from ledger.add_trouble(table, words, verse, hinted=hinted))
