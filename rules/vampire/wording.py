"""What the screen and the slip say in Vampire."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rules.game import card
from rules.odds import percent
from rules.seating import seat_list, seat_names
from rules.steps import Button, Fact, Hand, Offer, Procedure, Ready, Show, Tally, announce
from rules.table import Table
from rules.vampire import ledger
from rules.vampire.book import HITS, Conflict, Harm, Pool, Result, Roll, Track, Tracker, Turn
from rules.words import Banner, Dice, Line, Lines, Row, Text, figures

NO_TURN = Show((Text("No turn is running."),))
CARDS = (
    card(
        "Tests",
        "Each 6 or more is a success, and each pair of 10s adds two.",
        "Reach the Difficulty to win.",
        "A win with a pair of 10s is critical, and messy if a Hunger die shows 10.",
        "Fail with a 1 on a Hunger die and it is bestial.",
        "One Willpower re-rolls up to three dice, but never Hunger dice.",
        "Rouse: under 6, Hunger rises.",
    ),
    card(
        "Conflict",
        "Everyone acts once a turn. Each defence after the first loses one more die.",
        "The winner deals the margin plus weapon. Superficial damage is halved, rounding up.",
        "A two-sided tie: each deals 1 plus weapon.",
        "A one-sided tie: the attacker deals the weapon alone.",
        "/ is Superficial and X is Aggravated.",
        "A full tracker is Impaired, and more damage turns / into X.",
    ),
)
_STRIKING = {
    "critical": "CRITICAL WIN",
    "messy": "MESSY CRITICAL",
    "bestial": "BESTIAL FAILURE",
}


def hand(pool: Pool) -> Hand:
    label = f"{pool.name}  Pool {pool.size}  Hunger {pool.hunger}"
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def test_ready(table: Table, chance: Fraction) -> Ready:
    return Ready("Test", percent(chance), notes=turn_notes(table))


def outcome(roll: Roll, difficulty: int, result: Result) -> Procedure[None]:
    headline = Banner(_STRIKING.get(result, result.upper()))
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines = (headline,) if result == "win at a cost" else (numbers, headline)
    yield Fact("outcome", lines, {"successes": roll.successes, "result": result})
    yield Show((headline, *hand(roll.pool).rows(roll.faces), numbers))


def after_test(*, at_a_cost: bool, reroll: bool) -> Offer:
    return Offer("after", (*[(Button.GIVE, "cost")] * at_a_cost, *[(Button.PUSH, "Willpower")] * reroll))


def reroll_ready(roll: Roll) -> Ready:
    return Ready("Willpower", prompt=(Dice(tuple(sorted(roll.plain))),))


def reroll_hand(pool: Pool, picked: Sequence[int]) -> Hand:
    return Hand(pool.seat, len(picked), f"{pool.name}  re-rolls {' '.join(map(str, picked))}", HITS)


def rerolled(roll: Roll) -> Fact:
    lines: Lines = (Text("The dice are now:"), *hand(roll.pool).rows(roll.faces))
    return Fact("willpower", lines, {"seat": roll.pool.seat})


def willpower_paid(pool: Pool, willpower: Tracker) -> Fact:
    return Fact("willpower paid", _drawn(f"{pool.name}  Willpower", willpower), {"seat": pool.seat})


def rouse_hand(pool: Pool) -> Hand:
    return Hand(pool.seat, pool.size, f"{pool.name}  Hunger {pool.hunger}", HITS)


def roused(pool: Pool, faces: tuple[int, ...], hunger: int, frenzy: bool) -> Procedure[None]:
    warning = (Text("Test for frenzy."),) if frenzy else ()
    headline = Banner(f"HUNGER {'RISES TO' if hunger > pool.hunger else 'STAYS'} {hunger}")
    yield Fact("outcome", (headline, *warning), {"hunger": hunger, "frenzy": frenzy})
    yield Show((headline, rouse_hand(pool).dice(faces), *warning))


def penalty(lost: int) -> Fact:
    return Fact("penalty", (Row("Defending again", f"pool -{lost}", small=True),), {"dice": lost})


def conflict_ready(table: Table, armed: int, chances: Mapping[Pool, Fraction], lost: int) -> Ready:
    rows = (Row(pool.name, f"Pool {pool.size}  {percent(chance)}") for pool, chance in chances.items())
    review = (*rows, *(penalty(lost).lines if lost else ()), *turn_notes(table))
    return Ready(("Contest", "One-sided", "Two-sided")[armed], review=review)


def after_conflict(rerollers: Iterable[tuple[Button, Pool]]) -> Offer:
    return Offer("willpower", tuple((button, f"WP seat {pool.seat}") for button, pool in rerollers))


def conflict_outcome(
    conflict: Conflict, marked: Mapping[int, Tracker], earlier: Conflict | None
) -> Procedure[None]:
    """`marked` has the trackers that took damage, by place. Any `earlier` damage from this roll is undone."""
    rolls, won = conflict.rolls, conflict.winner
    headline = Banner("A TIE") if won is None else Banner(rolls[won].pool.name, "WINS")
    undone = [tally._replace(amount=-tally.amount) for tally in _tallies(earlier)] if earlier else []
    lines: list[Line] = [Text("The damage above is undone.")] if undone else []
    lines += [*(Row(roll.pool.name, f"Successes {roll.successes}") for roll in rolls), headline]
    remarks = []
    for place, roll in enumerate(rolls):
        name, flags = roll.pool.name, list[str]()
        if (result := conflict.result(place)) in _STRIKING:
            flags.append(result)
            lines.append(Text(f"{name}:  {_STRIKING[result]}"))
        if place in marked:
            harm = conflict.weapons[1 - place].harm
            lines.append(Text(f"{name} takes  {conflict.taken(place)} {_harm(harm)}"))
            lines += _drawn(f"{name}  {harm.track}", marked[place])
            flags += ["Impaired"] if marked[place].impaired else []
        remarks += [Row(name, ", ".join(flags), small=True)] if flags else []
    successes, taken = [roll.successes for roll in rolls], [conflict.taken(0), conflict.taken(1)]
    data = {"successes": successes, "winner": None if won is None else won + 1, "taken": taken}
    yield Fact("outcome", tuple(lines), data, (*undone, *_tallies(conflict)))
    numbers = {"Successes": f"{successes[0]}:{successes[1]}"}
    numbers |= {"Taken": f"{taken[0]}:{taken[1]}"} if conflict.weapons else {}
    yield Show((headline, figures(**numbers), *remarks))


def _tallies(conflict: Conflict) -> list[Tally]:
    blows = ((roll.pool.name, conflict.blow(1 - place)) for place, roll in enumerate(conflict.rolls))
    return [_tally(name, blow.weapon.harm, blow.points) for name, blow in blows if blow and blow.points]


def _tally(name: str, harm: Harm, points: int) -> Tally:
    return Tally(f"{harm.track} damage", name, points)


def _harm(harm: Harm) -> str:
    return f"{'Aggravated' if harm.aggravated else 'Superficial'} {harm.track}"


def _drawn(title: str, tracker: Tracker) -> Lines:
    boxes = "X" * tracker.aggravated + "/" * tracker.superficial + "_" * tracker.empty
    fives = " ".join(boxes[start : start + 5] for start in range(0, tracker.boxes, 5))
    state = "" if tracker.empty else "IMPAIRED" if tracker.superficial else "ALL AGGRAVATED"
    return (Row(title, state), Text(f"[{fives}]"))


def damage_ready(points: int) -> Ready:
    return Ready("Damage", notes=(Row("Boxes to mark", str(points)),))


def damaged(table: Table, seat: int, harm: Harm, amount: int) -> Procedure[None]:
    words = Text(
        f"{amount} {_harm(harm)}" + ("" if harm.aggravated else f",  halved to {harm.halved(amount)}")
    )
    return tracked(table, seat, harm.track, (words,), (_tally(table.name(seat), harm, harm.halved(amount)),))


def tracked(
    table: Table, seat: int, track: Track, why: Lines = (), tallies: tuple[Tally, ...] = ()
) -> Procedure[None]:
    name, now = Banner(table.name(seat)), ledger.tracker(table.sheet(seat), track)
    data = {
        "seat": seat,
        "track": track,
        "marked": [now.superficial, now.aggravated],
        "impaired": now.impaired,
    }
    yield Fact("outcome", (name, *why, *_drawn(track, now)), data, tallies)
    yield Show((name, *_drawn(track, now)))


def sheet_printed(table: Table, seat: int) -> Procedure[None]:
    sheet = table.sheet(seat)
    yield Ready("Sheet", notes=(Row(sheet.name),))
    head = (Banner(sheet.name), figures(Hunger=sheet.read(ledger.HUNGER)))
    drawn = (line for track in Track for line in _drawn(track, ledger.tracker(sheet, track)))
    yield Fact("sheet", (*head, *drawn), {"seat": seat})
    yield Show((*head, Row("The sheet is printing")))


def hunger_set(name: str, seat: int, hunger: int) -> Procedure[None]:
    return announce("hunger", (Banner(name), figures(Hunger=hunger)), seat=seat, hunger=hunger)


def corner(table: Table) -> str:
    return f"turn {turn.number}" if (turn := ledger.turn(table)) else ""


def turn_notes(table: Table) -> Lines:
    turn = ledger.turn(table)
    return (Row(f"Turn {turn.number}, to act", seat_list(turn.to_act), small=True),) if turn else ()


def acted(table: Table, actors: Sequence[int], before: Turn, after: Turn) -> Fact:
    twice = [seat for seat in actors if seat in before.party and seat not in before.to_act]
    lines = (Text(f"{seat_names(table, twice)} had acted already."),) if twice else ()
    left = after.to_act if after.number == before.number else []
    now = (
        f"Yet to act: {seat_names(table, left)}"
        if left
        else f"All have acted. Declare for turn {after.number}."
    )
    return Fact("turn", (*lines, Text(now)), {"to_act": left})


def turn_started(table: Table, turn: Turn) -> Procedure[None]:
    headline, order = Banner(f"TURN {turn.number}"), Text("Players declare, then the Storyteller.")
    yield Fact("turn", (headline, Text(seat_names(table, turn.party)), order), {"to_act": turn.party})
    yield Show((headline, order, *turn_notes(table)))


def automatic(table: Table, seat: int) -> Procedure[Lines]:
    yield Ready("Automatic", notes=(Row(table.name(seat)), *turn_notes(table)))
    lines = (Banner(table.name(seat)), Text("succeeds with no roll."))
    yield Fact("automatic", lines, {"seat": seat})
    return lines


def conflict_over() -> Procedure[None]:
    return announce("turn", (Banner("CONFLICT OVER"),), to_act=[])
