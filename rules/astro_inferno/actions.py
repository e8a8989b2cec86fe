"""Each Astro Inferno action, from its first key to its last line."""

from rules.astro_inferno import book, forms, ledger
from rules.astro_inferno.book import DIE, Check, Trouble
from rules.astro_inferno.ledger import PARTY, PLUS, TO_ACT, TROUBLES, VERSE
from rules.astro_inferno.wording import checks, spending, troubles, verses
from rules.party import holders_of, seats_of
from rules.seating import LAST_SEAT, enter_party, enter_seat
from rules.steps import Procedure, Throw
from rules.table import Table


def action(table: Table) -> Procedure[None]:
    seat, check = yield from _roll(table, "action")
    sheet = table.sheet(seat)
    yield from sheet.write(PLUS, book.plus_after(check, sheet.read(PLUS), in_verse=table.has(TO_ACT)))
    trouble = None if check.passed else (yield from ledger.number_trouble(table))
    yield from checks.action_outcome(sheet.name, check, trouble)
    yield from _act(table, seat)
    if check.plus:
        yield spending.SPEND
        yield from _spend(table, seat)
    elif trouble and ledger.phrases(table, ledger.TRIGGERED):
        yield troubles.ITS_WORDS
        yield from troubles.triggered_words(table, trouble, (yield forms.triggered_line(table)))


def defense(table: Table) -> Procedure[None]:
    seat, check = yield from _roll(table, "defense")
    yield from checks.defense_outcome(table.name(seat), check)


def surprise(table: Table) -> Procedure[None]:
    if table.read(VERSE) != book.SURPRISE_VERSE or not table.has(TO_ACT):
        yield checks.NO_SURPRISE
        return
    seat, check = yield from _roll(table, "surprise")
    yield from checks.surprise_outcome(table.name(seat), check)
    if not check.passed:
        yield from _act(table, seat)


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


def _roll(table: Table, kind: str) -> Procedure[tuple[int, Check]]:
    seat, goal, modifier = yield from forms.check(table, kind)
    yield checks.check_ready(table, kind, seat, goal + modifier)
    yield from table.sheet(seat).write(ledger.GOALS[kind], goal)
    yield from table.write(LAST_SEAT, seat)
    [(die,)] = yield Throw(DIE, (checks.hand(table.name(seat), seat, goal, modifier),))
    return seat, Check(goal + modifier, die)


def _act(table: Table, seat: int) -> Procedure[None]:
    if (before := ledger.to_act(table)) is not None:
        left = book.after_acting(before, seat)
        yield from ledger.keep_to_act(table, left)
        yield verses.acted(table, seat, before, left)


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
    hinted, line = yield from forms.trouble(table)
    yield troubles.trouble_ready(table, title, line, hinted=hinted)
    return (yield from ledger.add_trouble(table, line, verse, hinted=hinted))
