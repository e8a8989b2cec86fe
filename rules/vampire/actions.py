"""Each Vampire action, from its first key to its last line."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.party import holders_of
from rules.seating import LAST_SEAT, again, enter_party, enter_seat, seat_field
from rules.steps import Button, Given, Pick, Procedure, Ready, Sequel, Throw
from rules.table import Table
from rules.vampire import book, forms, ledger, odds
from rules.vampire.book import DIE, Blow, Conflict, Harm, Pool, Roll, Track, Tracker
from rules.vampire.wording import conflicts, simple_tests, trackers, turns

CONFLICTS = ("contest", "one-sided", "two-sided")  # These are their ids, by how many sides can deal damage.


def simple_test(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        yield from _test_all(table, party)
        return
    pool = yield from forms.pool(table, (yield from forms.actor(table, "Who rolls?")))
    difficulty = yield forms.difficulty(table)
    yield simple_tests.test_ready(odds.win(pool.size, difficulty), again(table.sheet(pool.seat), ledger.POOL))
    yield from ledger.remember(table, [pool])
    yield from table.write(ledger.DIFFICULTY, difficulty)
    [roll] = yield from _roll([pool])
    yield from _settle_test(table, roll, difficulty)
    yield from _act(table, [pool.seat])

    may_reroll = _can_reroll(table, roll)
    while (failed := roll.result(difficulty) == "failure") or may_reroll:
        if (yield simple_tests.after_test(at_a_cost=failed, reroll=may_reroll)) is Button.GIVE:
            yield from simple_tests.outcome(roll, difficulty, "win at a cost", roll)
            return
        earlier, roll, may_reroll = roll, (yield from _reroll(roll)), False
        yield from _pay_willpower(table, pool)
        yield from _settle_test(table, roll, difficulty, earlier)


def _settle_test(table: Table, roll: Roll, difficulty: int, earlier: Roll | None = None) -> Procedure[None]:
    yield from simple_tests.outcome(roll, difficulty, roll.result(difficulty), earlier)
    given = table.sheet(roll.pool.seat).holder, roll.successes - difficulty
    yield Sequel(Button.GIVE, "Damage" * book.wins(roll.successes, difficulty), "strike", given=given)


def strike(table: Table) -> Procedure[None]:
    """A test that is won deals its margin and the weapon, as an attack on someone who cannot defend does."""
    holder, margin = (yield Given()) or ("", 0)
    attacker, seat = table.sheet_of(holder), (yield seat_field(ask="who takes it?"))
    blow = Blow(margin, (yield from forms.weapon(attacker, "")))
    yield conflicts.strike_ready(table.name(seat), blow)
    yield from attacker.write(ledger.WEAPON, blow.weapon)
    yield from _hurt(table, seat, blow.weapon.harm, blow.points, conflicts.damage_sum(blow))


def _test_all(table: Table, party: Sequence[int]) -> Procedure[None]:
    pools = yield from forms.party_pools(table, party)
    difficulty = yield replace(forms.difficulty(table), new_row=True, caption=everyone.TITLE)
    yield Ready(everyone.TITLE)
    yield from ledger.remember(table, pools)
    yield from table.write(ledger.DIFFICULTY, difficulty)
    rolls = dict(zip(party, (yield from _roll(pools)), strict=True))
    may_reroll, earlier = [seat for seat in party if _can_reroll(table, rolls[seat])], dict[int, Roll]()
    while True:
        placings = [simple_tests.placing(roll, difficulty, earlier.get(seat)) for seat, roll in rolls.items()]
        yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")
        if not may_reroll:
            return
        yield simple_tests.after_test(at_a_cost=False, reroll=True)
        names = tuple(map(table.name, may_reroll))
        seat = may_reroll.pop((yield Pick("who", "Who re-rolls?", names, keys=tuple(may_reroll))))
        earlier, rolls[seat] = dict(rolls), (yield from _reroll(rolls[seat]))
        yield from _pay_willpower(table, rolls[seat].pool)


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
    rivals = (yield Given()) or ()
    (first, second), weapons = yield from forms.sides(table, armed, rivals)
    one_sided, turn = armed == 1, ledger.turn(table)
    lost = turn.dice_lost(second.seat, second.size) if turn and one_sided else 0
    pools = [first, second._replace(size=second.size - lost)]
    chances = odds.conflict(pools[0].size, pools[1].size, one_sided=one_sided)
    yield replace(conflicts.conflict_ready(pools, weapons, chances, lost), filled=bool(rivals))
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
    yield Sequel(Button.ROLL, "Fight on", CONFLICTS[armed], given=holders_of(table, seats))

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
    yield from _hurt(table, seat, harm, harm.halved(amount), "" if harm.aggravated else f"Half of {amount}")


def _hurt(table: Table, seat: int, harm: Harm, points: int, how: str) -> Procedure[None]:
    """`how` is the sum that the points came from, if there was one."""
    yield from ledger.mark(table.sheet(seat), harm, points)
    tally = trackers.damage_tally(table.name(seat), harm, points)
    yield from trackers.tracked(table, seat, harm.track, trackers.taken(harm, points, how), (tally,))


def set_tracker(table: Table, track: Track) -> Procedure[None]:
    """This sets a tracker's size, and is also how to heal."""
    seat = yield from enter_seat(table, "Whose?")
    tracker = yield from forms.tracker(table.sheet(seat), track)
    yield Ready(track, confirm="Set it")
    was = ledger.tracker(table.sheet(seat).public, track)
    yield from ledger.set_tracker(table.sheet(seat), track, tracker)
    yield from trackers.tracked(table, seat, track, trackers.old_and_new(was, tracker))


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
    yield from conflicts.outcome(conflict, marked, earlier)
    return conflict


def _act(table: Table, actors: Sequence[int], defenders: Sequence[int] = ()) -> Procedure[None]:
    if turn := ledger.turn(table):
        after = turn.after(actors, defenders)
        yield from ledger.keep_turn(table, after)
        yield turns.acted(table, actors, turn, after)
