"""Tests against a Difficulty."""

from collections.abc import Sequence

from rules import everyone, fight
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.seating import again
from rules.steps import Button, Fact, Fix, FollowUp, Number, Offer, Procedure, Ready, Show, Tally
from rules.table import Table
from rules.vampire import book, conflicts, ledger, odds, pools, rounds
from rules.vampire.book import Result, Roll
from rules.words import Banner, Line, Row, Text, figures, texts

_DIFFICULTY = LedgerKey("difficulty", 2)
_DAMAGE = FollowUp("damage", Button.GIVE, "Damage")
_AT_A_COST = FollowUp("at a cost", Button.GIVE, "Win at a cost")


def simple_test(table: Table) -> Procedure[None]:
    field = Number("difficulty", "Difficulty", table.read(_DIFFICULTY), usual=range(8), fix=Fix.NUMBER)
    if party := (yield from everyone.party(table)):
        return (yield from _test_all(table, party, field))
    ask = "Who acts?" if fight.current(table) else "Who rolls?"
    seat = yield fight.actor_field(table, ask, "# menu: attack, Rouse, sheets")
    pool, difficulty = (yield from pools.enter(table, seat)), (yield field)
    chance = percent(odds.win(pool.size, difficulty))
    reminder = texts(pools.reminder(pool.impaired))
    yield Ready("Test", f"{chance} to win", notes=reminder, again=again(table.sheet(seat), pools.POOL))
    yield from pools.remember(table, [pool])
    yield from table.write(_DIFFICULTY, difficulty)
    [roll] = yield from pools.throw([pool])
    yield from _tell(roll, difficulty, roll.result(difficulty))
    yield from rounds.act(table, fight.current(table), [seat])

    may_reroll = pools.can_reroll(table, roll)
    while offered := _follow_ups(roll, difficulty, may_reroll=may_reroll):
        picked = yield Offer(offered)
        if picked == _AT_A_COST.name:
            return (yield from _tell(roll, difficulty, "win at a cost", roll))
        if picked == _DAMAGE.name:
            return (yield from conflicts.strike(table, seat, roll.successes - difficulty))
        earlier, roll, may_reroll = roll, (yield from pools.reroll(roll)), False
        yield from pools.pay_willpower(table, pool)
        yield from _tell(roll, difficulty, roll.result(difficulty), earlier)


def _follow_ups(roll: Roll, difficulty: int, *, may_reroll: bool) -> tuple[FollowUp, ...]:
    offered = [pools.WILLPOWER] if may_reroll else []
    if book.wins(roll.successes, difficulty):
        offered.append(_DAMAGE)
    elif roll.result(difficulty) == "failure":
        offered.append(_AT_A_COST)
    return tuple(offered)


def _tell(roll: Roll, difficulty: int, result: Result, earlier: Roll | None = None) -> Procedure[None]:
    headline, pairs = Banner(pools.STRIKING.get(result, result.upper())), pools.pairs_counted(roll)
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines = (headline,) if result == "win at a cost" else (*pairs, numbers, headline)
    data = {"successes": roll.successes, "result": result}
    yield Fact("outcome", lines, data, pools.tallies(roll, result) + _undone(earlier, difficulty))
    against = Text(f"{pools.counted(roll)},  needed {difficulty}")
    yield Show((headline, against, pools.dice_row(roll), *pairs))


def _undone(earlier: Roll | None, difficulty: int) -> tuple[Tally, ...]:
    return pools.undone(pools.tallies(earlier, earlier.result(difficulty))) if earlier else ()


def _test_all(table: Table, party: Sequence[int], field: Number) -> Procedure[None]:
    """Hunger is as the sheets have it."""
    sizes, difficulty = yield from everyone.pools_against(
        table, party, lambda seat: pools.size_field(table.sheet(seat), "party "), field
    )
    hungers = {seat: ledger.hunger(table.sheet(seat).with_secrets) for seat in party}
    typed = [pools.pool_of(table, seat, sizes[seat], hungers[seat]) for seat in party]
    review: list[Line] = []
    for each in typed:
        review.append(Row(each.name, f"Pool {each.size}, Hunger {each.hunger}"))
        review += texts(pools.reminder(each.impaired), small=True)
    yield Ready(everyone.TITLE, f"need {difficulty}", review=tuple(review), always=True)
    yield from pools.remember(table, typed)
    yield from table.write(_DIFFICULTY, difficulty)
    rolls = yield from pools.throw(typed)
    earlier: list[Roll | None] = [None] * len(rolls)
    may_reroll = [place for place, roll in enumerate(rolls) if pools.can_reroll(table, roll)]
    while True:
        placings = [_placing(roll, difficulty, was) for roll, was in zip(rolls, earlier, strict=True)]
        yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")
        if not may_reroll:
            return
        may_reroll.remove(place := (yield from pools.offer_willpower(rolls, may_reroll)))
        earlier, rolls[place] = list(rolls), (yield from pools.reroll(rolls[place]))
        yield from pools.pay_willpower(table, rolls[place].pool)


def _placing(roll: Roll, difficulty: int, earlier: Roll | None) -> everyone.Placing:
    result = roll.result(difficulty)
    words = f"{roll.successes} {result.removeprefix('total ').upper()}"
    counted = pools.tallies(roll, result) + _undone(earlier, difficulty)
    return everyone.Placing(roll.pool.seat, roll.successes, words, counted, (pools.dice_row(roll),))
