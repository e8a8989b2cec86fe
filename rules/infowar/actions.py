"""Each InfoWar action, from its first key to its last line."""

from collections.abc import Sequence

from rules import everyone
from rules.infowar import book, forms, ledger, odds, wording
from rules.infowar.book import Attempt, Result
from rules.seating import LAST_SEAT, enter_seat
from rules.steps import Procedure, Throw
from rules.table import Table


def unopposed(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        attempts = yield from forms.party_attempts(table, party)
        yield wording.party_ready(attempts)
        results, dice = yield from _roll(table, attempts)
        yield from everyone.ranked(
            table, list(map(wording.placing, results, dice)), wording.needed(attempts[0])
        )
        return
    attempt = yield from forms.attempt(table, (yield from enter_seat(table, "Who rolls?")), "actor")
    yield wording.unopposed_ready(attempt, odds.unopposed(attempt))
    [result], [faces] = yield from _roll(table, [attempt])
    yield from wording.unopposed_outcome(result, faces)


def opposed(table: Table) -> Procedure[None]:
    attempts = yield from forms.two_attempts(table)
    yield wording.opposed_ready(attempts, odds.opposed(attempts))
    results, dice = yield from _roll(table, attempts)
    yield from wording.opposed_outcome(results, dice, book.winner(results))


def _roll(table: Table, attempts: Sequence[Attempt]) -> Procedure[tuple[list[Result], list[wording.Faces]]]:
    for attempt in attempts:
        sheet = table.sheet(attempt.seat)
        yield from sheet.write(ledger.TRAIT, attempt.trait)
        yield from sheet.write(ledger.TRAIT_NAME, attempt.trait_name)
        yield from sheet.show(ledger.TRAITS.key, attempt.trait_name)
    yield from table.write(LAST_SEAT, attempts[0].seat)
    dice = yield Throw(book.DIE, tuple(map(wording.hand, attempts)))
    return list(map(Result, attempts, (sum(map(book.shift, faces)) for faces in dice))), dice
