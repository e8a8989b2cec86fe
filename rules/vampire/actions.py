"""Each Vampire action, from its first key to its last line."""

from collections.abc import Sequence

from rules.seating import LAST_SEAT, again, enter_party, enter_seat
from rules.steps import Button, Procedure, Throw
from rules.table import Table
from rules.vampire import book, forms, ledger, odds
from rules.vampire.book import DIE, Conflict, Pool, Roll, Track, Tracker
from rules.vampire.wording import conflicts, simple_tests, trackers, turns


def simple_test(table: Table) -> Procedure[None]:
    pool = yield from forms.pool(table, (yield from forms.actor(table, "Who rolls?")))
    difficulty = yield forms.difficulty(table)
    yield simple_tests.test_ready(odds.win(pool.size, difficulty), again(table.sheet(pool.seat), ledger.POOL))
    yield from ledger.remember(table, [pool])
    yield from table.write(ledger.DIFFICULTY, difficulty)
    [roll] = yield from _roll([pool])
    yield from simple_tests.outcome(roll, difficulty, roll.result(difficulty))
    yield from _act(table, [pool.seat])

    may_reroll = _can_reroll(table, roll)
    while (failed := roll.result(difficulty) == "failure") or may_reroll:
        if (yield simple_tests.after_test(at_a_cost=failed, reroll=may_reroll)) is Button.GIVE:
            yield from simple_tests.outcome(roll, difficulty, "win at a cost")
            return
        roll, may_reroll = (yield from _reroll(roll)), False
        yield from _pay_willpower(table, pool)
        yield from simple_tests.outcome(roll, difficulty, roll.result(difficulty))


def rouse(table: Table) -> Procedure[None]:
    pool, checks = yield from forms.rouse(table, (yield from enter_seat(table, "Who rouses?")))
    yield simple_tests.rouse_ready(odds.win(pool.size, 1) ** checks)
    yield from table.write(LAST_SEAT, pool.seat)
    dice = yield Throw(DIE, simple_tests.rouse_hands(pool, checks))
    hunger, frenzy = book.rouse(pool.hunger, dice)
    yield from ledger.set_hunger(table.sheet(pool.seat), hunger)
    yield from simple_tests.roused(pool, dice, hunger, frenzy)


def conflict(table: Table, armed: int) -> Procedure[None]:
    """`armed` is how many sides can deal damage: none in a plain contest, the attacker alone, or both."""
    (first, second), weapons = yield from forms.sides(table, armed)
    one_sided, turn = armed == 1, ledger.turn(table)
    lost = turn.dice_lost(second.seat, second.size) if turn and one_sided else 0
    pools = [first, second._replace(size=second.size - lost)]
    chances = odds.conflict(pools[0].size, pools[1].size, one_sided=one_sided)
    yield conflicts.conflict_ready(pools, weapons, chances, lost)
    yield from ledger.remember(table, [first, second], weapons)

    rolls = yield from _roll(pools)
    if lost:
        yield conflicts.penalty(lost)
    seats = [first.seat, second.seat]
    unharmed = _marks(table, seats)
    buttons = enumerate((Button.GIVE, Button.PUSH))
    may_reroll = {button: place for place, button in buttons if _can_reroll(table, rolls[place])}
    settled = yield from _settle(table, Conflict(tuple(rolls), weapons), None)
    actors, defenders = ([first.seat], [second.seat]) if one_sided else (seats, [])
    yield from _act(table, actors, defenders)

    while may_reroll:
        offer = conflicts.after_conflict((button, pools[place]) for button, place in may_reroll.items())
        place = may_reroll.pop((yield offer))
        rolls[place] = yield from _reroll(rolls[place])
        # The damage is settled afresh, on trackers that show only the Willpower spent.
        for (seat, track), before in unharmed.items():
            yield from ledger.keep_marks(table.sheet(seat), track, before)
        yield from _pay_willpower(table, pools[place])
        unharmed = _marks(table, seats)
        settled = yield from _settle(table, Conflict(tuple(rolls), weapons), settled)


def damage(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who is hurt?")
    harm, amount = yield from forms.damage(table.sheet(seat))
    yield trackers.damage_ready(harm, amount)
    yield from ledger.mark(table.sheet(seat), harm, harm.halved(amount))
    yield from trackers.damaged(table, seat, harm, amount)


def set_tracker(table: Table, track: Track) -> Procedure[None]:
    """This sets a tracker's size, and is also how to heal."""
    seat = yield from enter_seat(table, "Whose?")
    tracker = yield from forms.tracker(table.sheet(seat), track)
    yield trackers.setting_ready(track)
    yield from ledger.set_tracker(table.sheet(seat), track, tracker)
    yield from trackers.tracked(table, seat, track)


def start_turn(table: Table) -> Procedure[None]:
    last = ledger.turn(table)
    turn = book.new_turn(last, (yield from enter_party(table, "New turn", last.party if last else ())))
    yield from ledger.keep_turn(table, turn)
    yield from turns.turn_started(table, turn)


def act_automatically(table: Table) -> Procedure[None]:
    seat = yield from forms.actor(table, "Who acts?")
    lines = yield from turns.automatic(table.name(seat), seat)
    yield from _act(table, [seat])
    yield turns.show(table, lines)


def end_conflict(table: Table) -> Procedure[None]:
    if not table.has(ledger.TURN):
        yield turns.NO_TURN
        return
    yield from table.erase(ledger.TURN)
    yield from turns.conflict_over()


def _roll(pools: Sequence[Pool]) -> Procedure[list[Roll]]:
    thrown = zip(pools, (yield Throw(DIE, tuple(map(simple_tests.hand, pools)))), strict=True)
    return [Roll(pool, *simple_tests.hand(pool).split(faces)) for pool, faces in thrown]


def _can_reroll(table: Table, roll: Roll) -> bool:
    return book.can_reroll(roll, ledger.tracker(table.sheet(roll.pool.seat), Track.WILLPOWER))


def _reroll(roll: Roll) -> Procedure[Roll]:
    picked = yield from forms.rerolls(roll)
    yield simple_tests.reroll_ready(roll, picked)
    [faces] = yield Throw(DIE, (simple_tests.reroll_hand(roll.pool, picked),))
    after = roll.rerolled(picked, faces)
    yield simple_tests.rerolled(after)
    return after


def _pay_willpower(table: Table, pool: Pool) -> Procedure[None]:
    willpower = yield from ledger.mark(table.sheet(pool.seat), book.REROLL_HARM, 1)
    yield simple_tests.willpower_paid(pool, willpower)


def _marks(table: Table, seats: Sequence[int]) -> dict[tuple[int, Track], Tracker]:
    return {(seat, track): ledger.all_marks(table.sheet(seat), track) for seat in seats for track in Track}


def _settle(table: Table, conflict: Conflict, earlier: Conflict | None) -> Procedure[Conflict]:
    marked = {}
    for place, roll in enumerate(conflict.rolls):
        if (blow := conflict.blow(1 - place)) and blow.points:
            marked[place] = yield from ledger.mark(table.sheet(roll.pool.seat), blow.weapon.harm, blow.points)
    yield conflicts.conflict_outcome(conflict, marked, earlier)
    yield conflicts.conflict_shown(conflict, marked)
    return conflict


def _act(table: Table, actors: Sequence[int], defenders: Sequence[int] = ()) -> Procedure[None]:
    if turn := ledger.turn(table):
        after = turn.after(actors, defenders)
        yield from ledger.keep_turn(table, after)
        yield turns.acted(table, actors, turn, after)
