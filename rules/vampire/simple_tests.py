"""Tests against a Difficulty."""

from collections.abc import Sequence

from rules import everyone, fight
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.seating import again
from rules.steps import Button, Fact, Fix, FollowUp, Number, Offer, Procedure, Ready, Show, Tally
from rules.table import Table
from rules.vampire import book, ledger, odds, pools, rounds, weapons, willpower
from rules.vampire.book import Result, Roll
from rules.words import Banner, Line, Row, Text, figures, texts

_DIFFICULTY = LedgerKey("difficulty", 2)
# A saved attack can be rolled in any game, and its "Damage" is on PUSH, which here is Willpower.
_DAMAGE = FollowUp("damage", Button.GIVE, "Harm")
_AT_A_COST = FollowUp("at a cost", Button.GIVE, "Win at a cost")


def simple_test(table: Table) -> Procedure[None]:
    """The home screen's roll, with its follow-ups: Willpower, and then damage or a win at a cost."""
    field = Number("difficulty", "Difficulty", table.read(_DIFFICULTY), usual=range(8), fix=Fix.NUMBER)
    if party := (yield from everyone.party(table)):
        return (yield from _test_all(table, party, field))
    ask = "Who acts?" if fight.current(table) else "Who rolls?"
    seat = yield fight.actor_field(table, ask, "# menu: attack, Rouse, sheets")
    pool = yield from pools.enter(table, seat)
    difficulty = yield field
    chance = percent(odds.win(pool.size, difficulty))
    reminder = texts(pools.reminder(pool.impaired))
    yield Ready("Test", f"{chance} to win", notes=reminder, again=again(table.sheet(seat), pools.POOL))
    yield from pools.remember(table, [pool])
    yield from table.write(_DIFFICULTY, difficulty)
    [roll] = yield from pools.throw([pool])
    yield from _announce_result(roll, difficulty, roll.result(difficulty))
    yield from rounds.act(table, fight.current(table), [seat])

    may_reroll = willpower.can_reroll(table, roll)
    while offered := _follow_ups(roll, difficulty, may_reroll=may_reroll):
        picked = yield Offer(offered)
        if picked == _AT_A_COST.name:
            return (yield from _announce_result(roll, difficulty, "win at a cost", roll))
        if picked == _DAMAGE.name:
            return (yield from weapons.strike(table, seat, roll.successes - difficulty))
        earlier = roll
        roll = yield from willpower.reroll(roll)
        may_reroll = False
        yield from willpower.pay(table, pool)
        yield from _announce_result(roll, difficulty, roll.result(difficulty), earlier)


def _follow_ups(roll: Roll, difficulty: int, *, may_reroll: bool) -> tuple[FollowUp, ...]:
    offered = [willpower.REROLL] if may_reroll else []
    if book.wins(roll.successes, difficulty):
        offered.append(_DAMAGE)
    elif roll.result(difficulty) == "failure":
        offered.append(_AT_A_COST)
    return tuple(offered)


def _announce_result(
    roll: Roll, difficulty: int, result: Result, earlier: Roll | None = None
) -> Procedure[None]:
    """Print and show a result. If it replaces that of an `earlier` roll, that one's tallies are undone."""
    headline = Banner(pools.SPECIAL_RESULTS.get(result, result.upper()))
    working = pools.working(roll)
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines = (headline,) if result == "win at a cost" else (*working, numbers, headline)
    data = {"successes": roll.successes, "result": result}
    yield Fact("outcome", lines, data, pools.tallies(roll, result) + _undone(earlier, difficulty))
    against = Text(f"{pools.successes_in_words(roll)},  needed {difficulty}")
    yield Show((headline, against, pools.dice_row(roll), *working))


def _undone(earlier: Roll | None, difficulty: int) -> tuple[Tally, ...]:
    return pools.undone(pools.tallies(earlier, earlier.result(difficulty))) if earlier else ()


def _test_all(table: Table, party: Sequence[int], field: Number) -> Procedure[None]:
    """Test a whole party against one Difficulty. Hunger is not asked for, and is as the sheets have it."""
    sizes, difficulty = yield from everyone.pools_against(
        table, party, lambda seat: pools.size_field(table.sheet(seat), "party "), field
    )
    hungers = {seat: ledger.hunger(table.sheet(seat).with_secrets) for seat in party}
    typed = [pools.pool_of(table, seat, sizes[seat], hungers[seat]) for seat in party]
    review: list[Line] = []
    for pool in typed:
        review.append(Row(pool.name, f"Pool {pool.size}, Hunger {pool.hunger}"))
        review += texts(pools.reminder(pool.impaired), small=True)
    yield Ready(everyone.TITLE, f"need {difficulty}", review=tuple(review), always=True)
    yield from pools.remember(table, typed)
    yield from table.write(_DIFFICULTY, difficulty)
    rolls = yield from pools.throw(typed)
    earlier: list[Roll | None] = [None] * len(rolls)
    may_reroll = willpower.who_may_reroll(table, rolls)
    while True:
        placings = [_placing(roll, difficulty, was) for roll, was in zip(rolls, earlier, strict=True)]
        yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")
        if not may_reroll:
            return
        index = yield from willpower.offer(rolls, may_reroll)
        may_reroll.remove(index)
        earlier = list(rolls)  # The whole order is printed again, so everyone's tallies are replaced.
        rolls[index] = yield from willpower.reroll(rolls[index])
        yield from willpower.pay(table, rolls[index].pool)


def _placing(roll: Roll, difficulty: int, earlier: Roll | None) -> everyone.Placing:
    result = roll.result(difficulty)
    words = f"{roll.successes} {result.removeprefix('total ').upper()}"
    tallies = pools.tallies(roll, result) + _undone(earlier, difficulty)
    return everyone.Placing(roll.pool.seat, roll.successes, words, tallies, (pools.dice_row(roll),))
