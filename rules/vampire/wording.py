"""What the screen and the slip say in Vampire."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.game import card
from rules.odds import percent
from rules.seating import seat_list, seat_names
from rules.steps import Button, Fact, Hand, Offer, Procedure, Ready, Show, Tally, announce
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import (
    HITS,
    Blow,
    Conflict,
    Harm,
    Pool,
    Result,
    Roll,
    Track,
    Tracker,
    Turn,
    Weapon,
    passes,
)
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
        "Rouse: each check under 6 raises Hunger.",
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


# Tests


def hand(pool: Pool) -> Hand:
    label = f"{pool.name}  Pool {pool.size}  Hunger {pool.hunger}"
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def test_ready(pool: Pool, chance: Fraction) -> Ready:
    return Ready("Test", percent(chance), again=f"{pool.name} again")


def _pairs(roll: Roll) -> str:
    """What its 10s add, as the start of a sum. It is empty if they add nothing."""
    return f"{roll.hits} + {roll.successes - roll.hits} for 10s = " if roll.successes > roll.hits else ""


def _count(roll: Roll) -> Lines:
    return (Text(f"{_pairs(roll)}{roll.successes}"),) if _pairs(roll) else ()


def outcome(roll: Roll, difficulty: int, result: Result) -> Procedure[None]:
    headline = Banner(_STRIKING.get(result, result.upper()))
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines = (headline,) if result == "win at a cost" else (*_count(roll), numbers, headline)
    yield Fact("outcome", lines, {"successes": roll.successes, "result": result})
    unit = "" if _pairs(roll) else " success" if roll.successes == 1 else " successes"
    against = Text(f"{_pairs(roll)}{roll.successes}{unit} against {difficulty}")
    yield Show((headline, *hand(roll.pool).rows(roll.faces), against))


def after_test(*, at_a_cost: bool, reroll: bool) -> Offer:
    return Offer(
        "after", (*[(Button.GIVE, "Win at a cost")] * at_a_cost, *[(Button.PUSH, "Willpower")] * reroll)
    )


def reroll_ready(roll: Roll, picked: Sequence[int]) -> Ready:
    faces = tuple(sorted(roll.plain))
    chosen = frozenset(faces.index(face) + picked[:place].count(face) for place, face in enumerate(picked))
    dice = hand(roll.pool).dice(faces)
    review = (replace(dice, replaced=chosen), Text("It costs 1 Willpower."))
    return Ready("Re-roll", prompt=(dice,), review=review, confirm="Re-roll")


def reroll_hand(pool: Pool, picked: Sequence[int]) -> Hand:
    return Hand(pool.seat, len(picked), f"{pool.name}  re-rolls {' '.join(map(str, picked))}", HITS)


def rerolled(roll: Roll) -> Fact:
    lines: Lines = (Text("The dice are now:"), *hand(roll.pool).rows(roll.faces))
    return Fact("willpower", lines, {"seat": roll.pool.seat})


def willpower_paid(pool: Pool, willpower: Tracker) -> Fact:
    return Fact("willpower paid", _drawn(f"{pool.name}  Willpower", willpower), {"seat": pool.seat})


def rouse_ready(chance: Fraction) -> Ready:
    return Ready("Rouse", f"{percent(chance)} safe")


def rouse_hands(pool: Pool, checks: int) -> tuple[Hand, ...]:
    first = Hand(pool.seat, pool.size, f"{pool.name}  Hunger {pool.hunger}", HITS)
    return (first, *(replace(first, label=f"{pool.name}  Check {n}") for n in range(2, checks + 1)))


def roused(pool: Pool, dice: Sequence[tuple[int, ...]], hunger: int, frenzy: bool) -> Procedure[None]:
    warning = (Text("Test for frenzy."),) if frenzy else ()
    headline = Banner(f"HUNGER {'RISES TO' if hunger > pool.hunger else 'STAYS'} {hunger}")
    failed = sum(not passes(faces) for faces in dice)
    count = (Text(f"{failed} of {len(dice)} checks failed."),) if len(dice) > 1 else ()
    yield Fact("outcome", (*count, headline, *warning), {"hunger": hunger, "frenzy": frenzy})
    rows = (
        replace(
            hand(pool).dice(faces, f"Check {n}" if count else pool.name),
            total="passes" if passes(faces) else "fails",
        )
        for n, faces in enumerate(dice, 1)
    )
    yield Show((headline, *warning, *rows))


# Conflicts


def penalty(lost: int) -> Fact:
    return Fact(
        "penalty", (Text(f"Defending again: {lost} {'die' if lost == 1 else 'dice'} less"),), {"dice": lost}
    )


def conflict_ready(
    pools: Sequence[Pool], weapons: Sequence[Weapon], chances: Sequence[Fraction], lost: int
) -> Ready:
    review: list[Line] = []
    for place, (pool, chance) in enumerate(zip(pools, chances, strict=True)):
        weapon = f", Weapon {weapons[place].rating}" if place < len(weapons) else ""
        review += [
            Row(pool.name, f"{percent(chance)} to win"),
            Text(f"Pool {pool.size}, Hunger {pool.hunger}{weapon}"),
        ]
    if lost:
        review[-1] = Text(f"Pool {pools[1].size + lost} - {lost}, defending again")
    return Ready(("Contest", "One-sided", "Two-sided")[len(weapons)], review=tuple(review))


def after_conflict(rerollers: Iterable[tuple[Button, Pool]]) -> Offer:
    """The tabs must be short, since a third may be turning through the dice."""
    tabs = ((button, f"Redo {pool.name.removeprefix('Seat ')}") for button, pool in rerollers)
    return Offer("willpower", tuple(tabs))


def _damage_sum(conflict: Conflict, blow: Blow) -> str:
    how, rating = "Tie" if conflict.winner is None else "Margin", blow.weapon.rating
    return f"{how} {blow.margin} + weapon {rating} = {blow.margin + rating}"


def conflict_outcome(conflict: Conflict, marked: Mapping[int, Tracker], earlier: Conflict | None) -> Fact:
    """`marked` has the trackers that took damage, by place. Any `earlier` damage from this roll is undone."""
    rolls, won = conflict.rolls, conflict.winner
    undone = [tally._replace(amount=-tally.amount) for tally in _tallies(earlier)] if earlier else []
    lines: list[Line] = [Text("The damage above is undone.")] if undone else []
    for roll in rolls:
        lines += [Row(roll.pool.name, f"Successes {roll.successes}"), *_count(roll)]
    lines.append(Banner("A TIE") if won is None else Banner(rolls[won].pool.name, "WINS"))
    for place, roll in enumerate(rolls):
        name = roll.pool.name
        if (result := conflict.result(place)) in _STRIKING:
            lines.append(Text(f"{name}:  {_STRIKING[result]}"))
        if place in marked and (blow := conflict.blow(1 - place)):
            harm = blow.weapon.harm
            halved = "" if harm.aggravated else f",  halved to {blow.points}"
            lines.append(Text(_damage_sum(conflict, blow) + halved))
            lines.append(Text(f"{name} takes  {blow.points} {severity(harm)} {harm.track}"))
            lines += _drawn(f"{name}  {harm.track}", marked[place])
    data = {
        "successes": [roll.successes for roll in rolls],
        "winner": None if won is None else won + 1,
        "taken": [conflict.taken(0), conflict.taken(1)],
    }
    return Fact("outcome", tuple(lines), data, (*undone, *_tallies(conflict)))


def conflict_shown(conflict: Conflict, marked: Mapping[int, Tracker]) -> Show:
    """What befell anyone comes before the dice, so that it is on the first screen."""
    won = conflict.winner
    headline = Row("A TIE", bold=True)
    if won is not None:
        deals = f", deals {conflict.taken(1 - won)}" if 1 - won in marked else ""
        headline = Row(conflict.rolls[won].pool.name, f"WINS{deals}", bold=True)
    befell: list[Line] = []
    sums: list[Line] = []
    for place, roll in enumerate(conflict.rolls):
        if (result := conflict.result(place)) in _STRIKING:
            befell.append(Row(roll.pool.name, _STRIKING[result]))
        if place in marked and (blow := conflict.blow(1 - place)):
            impaired = ["IMPAIRED"] if marked[place].impaired else []
            if words := ([f"takes {blow.points}"] if won is None else []) + impaired:
                befell.append(Row(roll.pool.name, ", ".join(words)))
            halved = "" if blow.weapon.harm.aggravated else ", halved"
            sums.append(Text(_damage_sum(conflict, blow) + halved, small=True))
    return Show((headline, *befell, *map(_dice_row, conflict.rolls), *sums))


def _dice_row(roll: Roll) -> Dice:
    hungry = frozenset(range(len(roll.plain), len(roll.faces)))
    return replace(
        hand(roll.pool).dice(roll.faces, roll.pool.name), total=str(roll.successes), special=hungry
    )


def _tallies(conflict: Conflict) -> list[Tally]:
    blows = ((roll.pool.name, conflict.blow(1 - place)) for place, roll in enumerate(conflict.rolls))
    return [_tally(name, blow.weapon.harm, blow.points) for name, blow in blows if blow and blow.points]


def _tally(name: str, harm: Harm, points: int) -> Tally:
    return Tally(f"{harm.track} damage", name, points)


# Trackers and sheets


def severity(harm: Harm) -> str:
    return "Aggravated" if harm.aggravated else "Superficial"


def _drawn(title: str, tracker: Tracker) -> Lines:
    boxes = "X" * tracker.aggravated + "/" * tracker.superficial + "_" * tracker.empty
    fives = " ".join(boxes[start : start + 5] for start in range(0, tracker.boxes, 5))
    return (Row(title, _state(tracker)), Text(f"[{fives}]"))


def _state(tracker: Tracker) -> str:
    return "" if tracker.empty else "IMPAIRED" if tracker.superficial else "ALL AGGRAVATED"


def _in_words(track: Track, tracker: Tracker) -> Lines:
    counts = ((tracker.superficial, "Superficial"), (tracker.aggravated, "Aggravated"))
    marks = ",  ".join(f"{count} {kind}" for count, kind in counts if count)
    room = (
        f"IMPAIRED, 0 of {tracker.boxes}" if tracker.impaired else f"{tracker.empty} of {tracker.boxes} left"
    )
    return (Row(track, room), *([Text(marks)] if marks else []))


def _whole_sheet(sheet: Sheet) -> Lines:
    trackers = (line for track in Track for line in _in_words(track, ledger.tracker(sheet, track)))
    return (Row("Hunger", str(sheet.read(ledger.HUNGER))), *trackers)


def sheet(table: Table, sheet: Sheet) -> Lines:
    return _whole_sheet(sheet) if sheet.has(ledger.HUNGER) or ledger.has_trackers(sheet) else ()


def sheet_printed(table: Table, seat: int) -> Procedure[None]:
    sheet = table.sheet(seat)
    hunger, *trackers = _whole_sheet(sheet)
    yield Ready(sheet.name, f"Hunger {sheet.read(ledger.HUNGER)}", review=tuple(trackers), confirm="Print it")
    drawn = (line for track in Track for line in _drawn(track, ledger.tracker(sheet, track)))
    yield Fact("sheet", (Banner(sheet.name), hunger, *drawn), {"seat": seat})
    yield Show((Row(sheet.name, f"Hunger {sheet.read(ledger.HUNGER)}", bold=True), *trackers))


def setting_ready(title: str) -> Ready:
    return Ready(title, confirm="Set it")


def damage_ready(harm: Harm, amount: int) -> Ready:
    halved = () if harm.aggravated else (Text(f"It is halved to {harm.halved(amount)}."),)
    return Ready("Damage", notes=halved, confirm="Mark it")


def damaged(table: Table, seat: int, harm: Harm, amount: int) -> Procedure[None]:
    points = harm.halved(amount)
    words = Text(
        f"{amount} {severity(harm)} {harm.track}" + ("" if harm.aggravated else f",  halved to {points}")
    )
    return tracked(table, seat, harm.track, (words,), (_tally(table.name(seat), harm, points),))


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
    yield Show((name, *why, *_in_words(track, now)))


def hunger_set(name: str, seat: int, hunger: int) -> Procedure[None]:
    return announce("hunger", (Banner(name), figures(Hunger=hunger)), seat=seat, hunger=hunger)


# Turns


def corner(table: Table) -> str:
    return f"turn {turn.number}" if (turn := ledger.turn(table)) else ""


def yet_to_act(table: Table) -> str:
    turn = ledger.turn(table)
    return f"Turn {turn.number}, seats to act: {seat_list(turn.to_act)}" if turn else ""


def show(table: Table, lines: Lines) -> Show:
    return Show((*lines, Text(waiting, small=True)) if (waiting := yet_to_act(table)) else lines)


def acted(table: Table, actors: Sequence[int], before: Turn, after: Turn) -> Fact:
    twice = [seat for seat in actors if seat in before.party and seat not in before.to_act]
    lines = [Text(f"{seat_names(table, twice)} had acted already.")] if twice else []
    left = after.to_act if after.number == before.number else []
    if left:
        lines.append(Text(f"Yet to act: {seat_names(table, left)}"))
    else:
        lines.append(Text(f"All have acted. Declare for turn {after.number}."))
    return Fact("turn", tuple(lines), {"to_act": left})


def turn_started(table: Table, turn: Turn) -> Procedure[None]:
    party, order = Text(seat_names(table, turn.party)), Text("Players declare, then the Storyteller.")
    return announce("turn", (Banner(f"TURN {turn.number}"), party, order), to_act=turn.party)


def automatic(name: str, seat: int) -> Procedure[Lines]:
    yield Ready("Automatic", review=(Text(f"{name} acts with no roll."),), confirm="Note it")
    lines = (Banner(name), Text("succeeds with no roll."))
    yield Fact("automatic", lines, {"seat": seat})
    return lines


def conflict_over() -> Procedure[None]:
    return announce("turn", (Banner("CONFLICT OVER"),), to_act=[])
