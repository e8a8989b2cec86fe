"""Each Storypath action, from its first key to its last line."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.seating import again, enter_seat
from rules.steps import Procedure, Ready, Throw
from rules.storypath import book, forms, ledger, odds
from rules.storypath.book import DIE, Drawback, Kind, Pool, Roll, Spare
from rules.storypath.wording import drawbacks, results, reviews, settings
from rules.table import Table


def challenge(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        yield from _challenge_all(table, party)
        return
    pool, new = yield from forms.pool(table, (yield from enter_seat(table, "Who rolls?")), "actor")
    difficulty = yield forms.challenge_difficulty(table)
    pool = yield from forms.extras(table, pool, teamwork=True)
    chance, tab = odds.challenge(pool, difficulty), again(table.sheet(pool.seat), ledger.POOL)
    yield reviews.challenge_ready(pool, difficulty, new, chance, tab)
    harder = yield from _offer_drawbacks(table, pool.seat, Kind.DIFFICULTY)
    aided = yield from _offer_drawbacks(table, pool.seat, Kind.ANTAGONIST)
    yield from table.write(ledger.DIFFICULTY, difficulty)

    [roll] = yield from _roll(table, [pool.enhanced_by(book.levels(aided))])
    yield from _settle_drawbacks(table, harder + aided, new)
    yield from results.enhanced(roll)
    yield from _meet(roll, difficulty + book.levels(harder))


def _challenge_all(table: Table, party: Sequence[int]) -> Procedure[None]:
    pools = yield from forms.party_pools(table, party)
    difficulty = yield replace(forms.difficulty(table, "party"), new_row=True, caption=everyone.TITLE)
    yield Ready(everyone.TITLE)
    yield from table.write(ledger.DIFFICULTY, difficulty)
    placings = [results.placing(roll, difficulty) for roll in (yield from _roll(table, pools))]
    yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")


def clash(table: Table) -> Procedure[None]:
    first, second = yield from forms.two_pools(table, ("Who attacks?", "Who defends?"), tuple(Kind)[1:])
    attacker = yield from forms.extras(table, first.pool, teamwork=False)
    later = first.drawbacks + second.drawbacks
    yield reviews.clash_ready(attacker, second.pool, later, odds.clash(attacker, second.pool))
    harder = yield from _offer_drawbacks(table, attacker.seat, Kind.DIFFICULTY)
    entered = (first._replace(pool=attacker), second)
    attack, defence = yield from _roll_two(table, entered, ("attacks", "defends"), harder)
    yield from _meet(attack, book.opposition(defence.successes) + book.levels(harder), defence)


def race(table: Table) -> Procedure[None]:
    first, second = yield from forms.two_pools(table, ("Who races?", "Against whom?"), tuple(Kind))
    yield reviews.race_ready((first.pool, second.pool), odds.race(first.pool, second.pool))
    rolls = yield from _roll_two(table, (first, second), (), ())
    winner, spare = book.race(*rolls)
    if winner is not None:
        spare = yield from _buy_off(rolls[winner], spare)
    yield from results.race_outcome(rolls, winner, spare)


def mixed(table: Table) -> Procedure[None]:
    (pool, new), tasks = yield from forms.tasks(table, (yield from enter_seat(table, "Who rolls?")))
    pool = yield from forms.extras(table, pool, teamwork=False)
    yield reviews.mixed_ready(pool, tasks, new, odds.challenge(pool, book.needed_for(tasks)))
    harder = yield from _offer_drawbacks(table, pool.seat, Kind.DIFFICULTY)
    tasks[0] = tasks[0]._replace(difficulty=tasks[0].difficulty + book.levels(harder))

    [roll] = yield from _roll(table, [pool])
    yield from _settle_drawbacks(table, harder, new)
    yield results.mixed_successes(roll, tasks)
    answers = book.mixed(roll, tasks)
    met = answers[(yield from results.which_task(roll, tasks))] if len(answers) > 1 else answers[0]
    spare = yield from _buy_off(roll, book.spare_from_mixed(roll, tasks, met))
    yield from results.mixed_outcome(roll, tasks, met, spare)


def drop_drawback(table: Table) -> Procedure[None]:
    if not (waiting := ledger.drawbacks(table)):
        yield drawbacks.NO_DRAWBACK
        return
    drawback = waiting[(yield drawbacks.which_drawback(table, waiting))]
    yield from ledger.remove(table, drawback)
    yield from drawbacks.dropped(table, drawback)


def set_target(table: Table) -> Procedure[None]:
    target, seats = yield from forms.target(table)
    yield settings.target_ready(seats)
    for seat in seats:
        yield from table.sheet(seat).set(*ledger.OWN_TARGET, target)
    if not seats:
        yield from table.write(ledger.TARGET, target)
        for sheet in (*table.sheets(), *table.characters()):
            yield from sheet.set(*ledger.OWN_TARGET, None)
    yield from settings.target_set(table, target, seats)


def set_tens(table: Table) -> Procedure[None]:
    ultra = bool((yield settings.TENS))
    yield from table.write(ledger.ULTRA, ultra)
    yield from settings.tens_set(ultra)


def _roll(table: Table, pools: Sequence[Pool], roles: Sequence[str] = ()) -> Procedure[list[Roll]]:
    """Helpers roll after those whom they help, and what they give is in each roll's Enhancement."""
    helpers = [helper for pool in pools for helper in pool.helpers]
    yield from ledger.remember(table, [*pools, *helpers])
    roles = [*(roles or [""] * len(pools)), *["helps"] * len(helpers)]
    dice = yield Throw(DIE, tuple(map(results.hand, [*pools, *helpers], roles)))
    given = {
        each.seat: book.help_given(Roll(each, faces).rolled)
        for each, faces in zip(helpers, dice[len(pools) :], strict=True)
    }
    if given:
        yield results.teamwork(pools, given)
    helped = (pool.enhanced_by(sum(given[each.seat] for each in pool.helpers)) for pool in pools)
    return list(map(Roll, helped, dice))


def _roll_two(
    table: Table, entered: Sequence[forms.Entered], roles: Sequence[str], taken: Sequence[Drawback]
) -> Procedure[list[Roll]]:
    pools = []
    for pool, _ in entered:
        aided = yield from _offer_drawbacks(table, pool.seat, Kind.ANTAGONIST)
        pools.append(pool.enhanced_by(book.levels(aided)))
        taken = [*taken, *aided]
    rolls = yield from _roll(table, pools, roles)
    yield from _settle_drawbacks(table, taken, [drawback for each in entered for drawback in each.drawbacks])
    for roll in rolls:
        yield results.total(roll)
    return rolls


def _meet(roll: Roll, difficulty: int, defence: Roll | None = None) -> Procedure[None]:
    yield results.successes(roll, difficulty, defence)
    if spare := book.challenge(roll, difficulty):
        spare = yield from _buy_off(roll, spare)
    yield from results.outcome(roll, difficulty, spare, defence)


def _buy_off(roll: Roll, spare: Spare) -> Procedure[Spare]:
    after, bought = yield from forms.purchases(roll, spare)
    if spare.affordable:
        yield from results.bought_off(roll, after, bought)
    return after


def _offer_drawbacks(table: Table, seat: int, kind: Kind) -> Procedure[list[Drawback]]:
    """Ask, before the roll, about each drawback that could bear on it. Those turned down go on waiting."""
    roller, is_player = table.sheet(seat).holder, bool(table.player(seat))
    taken = []
    for place, drawback in enumerate(ledger.drawbacks(table)):
        bears = drawback.kind is kind and drawback.bears_on(roller, is_player=is_player)
        if bears and (yield drawbacks.drawback_now(table, seat, drawback, place)).yes:
            yield from ledger.remove(table, drawback)
            taken.append(drawback)
    return taken


def _settle_drawbacks(table: Table, taken: Sequence[Drawback], new: Sequence[Drawback]) -> Procedure[None]:
    """After the roll, print the drawbacks that it took, and keep those that it brings."""
    for drawback in new:
        yield from ledger.add(table, drawback)
    if taken or new:
        yield drawbacks.settled(table, taken, new)
