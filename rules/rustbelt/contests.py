"""Checks, conflicts and magic."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import everyone
from rules.rustbelt import blows, harm, ledger, offers, rollers
from rules.rustbelt.book.check import check, roll, same_check
from rules.rustbelt.book.conflict import Conflict, diametric, interference, orthogonal
from rules.rustbelt.book.magic import Stance, casting, magic
from rules.rustbelt.book.sides import Attempt, Outcomes, Roller, Side, Team, ranked
from rules.rustbelt.challenges import enter_challenge, pick
from rules.rustbelt.fallout import fallout
from rules.rustbelt.offers import Extra
from rules.rustbelt.wording import chances, play, results, sums
from rules.seating import again, enter_seat
from rules.steps import Fact, Gist, Given, Heading, Pick, Procedure, Ready, Show
from rules.table import GM, Table
from rules.words import Text

CONFLICTS: dict[str, Conflict] = {"diametric": diametric, "orthogonal": orthogonal}
_ABOUT = {"diametric": "Only one side can win.", "orthogonal": "All can win, as in trading blows."}
_AIMS = {"diametric": "prevent", "orthogonal": "harm"}  # An interferer's aim decides the kind of conflict.
_MAINS = ("A check", ("A conflict", "one side wins"), ("A conflict", "all may win"))
_STANCES = (
    ("Neutral", "it stays out"),
    ("Helps", "adds to the roll"),
    ("Hinders", "adds to Challenge"),
    ("Runaway", "may take control"),
)


def roll_team(table: Table, team: Team) -> Procedure[Side]:
    yield from ledger.remember(table, [team])
    return (yield from roll([team]))[0]


def roll_sides(table: Table, teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Roll, and print where each side stands."""
    yield from ledger.remember(table, teams)
    sides = yield from roll(teams)
    yield play.standings(sides)
    if len(sides) == 2:
        yield Gist(" v ".join(side.name for side in sides))
    return sides


def _play_party_check(table: Table, seats: Sequence[int]) -> Procedure[None]:
    teams = yield from rollers.enter_everyone(table, seats)
    challenge, source = yield from enter_challenge(table, table.own, 10, lowest=0)
    against = Text(f"Challenge {challenge}  {source}".strip() if challenge else "For Performances alone")
    yield Ready(everyone.TITLE, review=(against, *chances.listing(teams)), always=True)
    yield Heading(everyone.TITLE)
    sides = yield from roll_sides(table, teams)
    yield Gist(f"{everyone.TITLE}, {teams[0][0].attribute_name}")
    if challenge:
        yield Fact("challenge", (against,), {"challenge": challenge})
        outcomes = yield from same_check(sides, challenge)
        yield from fallout(table, outcomes, results.conflict(outcomes, rivals=False))
    else:
        yield Show(tuple(map(sums.dice_row, ranked(sides))))


def play_check(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        return (yield from _play_party_check(table, party))
    seat = yield from enter_seat(table, "Who rolls?", legend="# menu: conflicts, dice, sheets")
    sheet = table.sheet(seat)
    last = sheet.read(ledger.LAST_CHECK)  # It is offered even if the seat has been in a conflict since.
    team = yield from rollers.enter_team(table, seat, last)
    challenge, source = yield from enter_challenge(table, sheet, sheet.read(ledger.LAST_CHALLENGE), 0)
    team = yield from rollers.enter_allies(table, team, "late", against=challenge)
    ready = Ready("Check", notes=(Text("For a Performance alone"),))
    if challenge:
        ready = chances.ready_for_check("Check", team, challenge)
    yield replace(ready, again=again(sheet, ledger.LAST_CHALLENGE) if len(team) == 1 else "")
    side = yield from roll_team(table, team)
    yield from sheet.write(ledger.LAST_CHECK, ledger.remembered(table, team[0]))
    yield from sheet.write(ledger.LAST_CHALLENGE, challenge)
    if challenge:
        attempt = Attempt(side, challenge)
        outcome = yield from check(attempt)
        # The Danger is often harm.
        danger = [] if outcome.goal else [Extra(offers.HARM, partial(harm.enter_harm, table, seat))]
        yield from fallout(
            table, {side: outcome}, results.lone(attempt, outcome, Text(source)), extras=danger
        )
    else:
        paper, screen = results.performance(side)
        yield Fact("performance", paper, {"seat": side.seat, "performance": side.performance})
        yield Show(screen)


def _title(main: str, hindrance: str | None) -> str:
    return "Interference" if hindrance else main.capitalize()


def play_conflict(
    table: Table, main: str, hindrance: str | None = None, before: ledger.Contest | None = None
) -> Procedure[None]:
    """`main` is a kind of conflict or, with interference, "check". `hindrance` is the interference's kind."""
    title, roles, about = _title(main, hindrance), ["Side 1", "Side 2"], _ABOUT.get(main, "")
    if hindrance:
        roles = ["Actor", "Interferer"] + ([] if main == "check" else ["Opponent"])
        about = "The one who is interfered with."
    was, challenge, source = before.teams if before else (), 0, ""
    teams = yield from rollers.enter_teams(table, roles, more=main != "check", before=was, about=about)
    if main == "check":
        actors = table.sheet(teams[0][0].seat)
        challenge, source = yield from enter_challenge(table, actors, before.challenge if before else 10)
    if hindrance:
        aim = f"The interferer would {_AIMS[hindrance]}." + (f" Challenge {challenge}" if challenge else "")
        ready = Ready(title, review=(*chances.listing(teams), Text(aim)))
    else:
        ready = chances.ready_for_conflict(title, teams, ties_win=main == "orthogonal")
    yield replace(ready, filled=before is not None)
    typed = tuple(tuple(ledger.remembered(table, roller) for roller in team) for team in teams)
    yield from ledger.remember_contest(table, ledger.Contest(main, hindrance, challenge, typed), before)

    def the_check(sides: Sequence[Side]) -> Procedure[Outcomes]:
        return {sides[0]: (yield from check(Attempt(sides[0], challenge)))}

    yield Heading(title)
    sides = yield from roll_sides(table, teams)
    settle = CONFLICTS.get(main, the_check)
    if hindrance:
        actor, interferer, *others = sides
        aim = _AIMS[hindrance]
        words = f"{interferer.name} means to {aim} {actor.name}." + f" The conflict is {main}." * bool(others)
        words += f" The check is {source}." * bool(source)
        yield Fact("interference", (Text(words),), {"aim": aim})
        outcomes = yield from interference(CONFLICTS[hindrance], interferer, settle, actor, others)
    else:
        outcomes = yield from settle(sides)
    hitters = sides[1:] if main == "check" else sides  # The Goal of a check is no blow.
    foes = {
        roller: tuple(foe for other in sides if other != side for foe in other.team)
        for side in hitters
        if outcomes[side].goal
        for roller in side.team
    }
    yield offers.NEXT_ROUND
    yield from fallout(table, outcomes, results.conflict(outcomes), extras=blows.offered(table, foes))


def play_interference(table: Table) -> Procedure[None]:
    main = yield Pick("main", "Interfering with what?", _MAINS)
    aim = yield Pick("aim", "The interferer means to", ("Prevent the Goal", "Harm the actor"))
    yield from play_conflict(table, ("check", *CONFLICTS)[main], list(CONFLICTS)[aim])


def _rematch(table: Table, contest: ledger.Contest) -> tuple[str, str]:
    first, *rest = [table.name(roller.seat) for team in contest.teams for roller in team]
    who = f"{first} v {rest[0]}" if len(rest) == 1 else f"{first} and {len(rest)} more"
    return who, _title(contest.main, contest.hindrance).lower()


def play_rematch(table: Table) -> Procedure[None]:
    """A result's next round is the latest conflict again, with no need to pick it."""
    options = {each: _rematch(table, each) for each in ledger.rematches(table)}
    if (yield Given()) and options:
        before: ledger.Contest | None = next(iter(options))
    else:
        before = yield from pick("rematch", "Which one again?", options, "There is no conflict to repeat.")
    if before:
        yield from play_conflict(table, before.main, before.hindrance, before)


def play_magic(table: Table) -> Procedure[None]:
    stance = list(Stance)[(yield Pick("stance", "What does the Rust do?", _STANCES))]
    rust_rolls, deed = stance is not Stance.NEUTRAL, stance.replace("runaway", "runs away")
    team, challenge, paid, level = yield from rollers.enter_casting(table, rust_rolls=rust_rolls)
    the_rust = (Roller(GM, "The Rust", level, 0, f"{deed}  Level"),) if rust_rolls else ()
    if stance is Stance.HINDERS:
        yield chances.ready_for_check("Magic", team, challenge - paid, opposed=the_rust)
    else:
        title = "Magic" if rust_rolls else f"Rust level {level}"  # A neutral Rust has no field to show it.
        yield chances.ready_for_check(title, (*team, *the_rust), challenge - paid)
    yield from ledger.remember(table, [team])
    yield from table.sheet(team[0].seat).write(ledger.LAST_MAGIC, challenge)
    caster, *rolled = yield from roll([team, the_rust] if rust_rolls else [team])
    caster, rust = replace(caster, alone=True), next(iter(rolled), None)
    if rust:
        if level != table.own.number(*ledger.RUST_LEVEL):
            yield from table.own.set(*ledger.RUST_LEVEL, level)
        yield Fact("rust", sums.on_paper(rust), {"stance": stance, "rust": rust.performance})
    attempt = casting(caster, challenge, stance, rust, paid)
    outcome, in_control = yield from magic(attempt, stance)
    effect = ("rust" if in_control is False else "own") if outcome.goal else None
    words = results.magic(attempt, outcome, in_control)
    yield from fallout(table, {caster: outcome}, words, paid, effect=effect)
