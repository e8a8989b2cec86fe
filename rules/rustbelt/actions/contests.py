"""Checks, conflicts and magic."""

from collections.abc import Sequence

from rules.rustbelt import forms, ledger
from rules.rustbelt.actions.fallout import fallout
from rules.rustbelt.book.check import check, roll
from rules.rustbelt.book.conflict import Conflict, diametric, interference, orthogonal
from rules.rustbelt.book.magic import Stance, magic
from rules.rustbelt.book.sides import DIE, Outcomes, Roller, Side, Team
from rules.rustbelt.wording import chances, play, results
from rules.seating import enter_seat
from rules.steps import Fact, Hand, Heading, Pick, Procedure, Ready, Show, Throw
from rules.table import GM, Table
from rules.words import Banner, Row, Text, figures

CONFLICTS: dict[str, Conflict] = {"diametric": diametric, "orthogonal": orthogonal}
AIMS = {"diametric": "prevent", "orthogonal": "harm"}  # of an interferer


def roll_against(table: Table, title: str, team: Team, challenge: int) -> Procedure[Side]:
    """End a check's form, and roll. With a Challenge of 0 there are no odds to show."""
    alone = Ready(title, notes=(Text("Performance alone"),))
    yield chances.ready_for_check(title, team, challenge) if challenge else alone
    yield from ledger.remember(table, [team])
    return (yield from roll([team]))[0]


def roll_sides(table: Table, teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Roll, and print where each side stands."""
    yield from ledger.remember(table, teams)
    sides = yield from roll(teams)
    yield play.standings(sides)
    return sides


def play_check(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table)
    # The seat's last check, even if it has been in a conflict since.
    team = yield from forms.enter_team(table, seat, table.sheet(seat).read(ledger.LAST_CHECK))
    challenge = yield forms.challenge_field(table.sheet(seat).read(ledger.LAST_CHALLENGE), lowest=0)
    team = yield from forms.enter_allies(table, team, "late")
    side = yield from roll_against(table, "Check", team, challenge)
    yield from table.sheet(seat).write(ledger.LAST_CHECK, ledger.remembered(team[0]))
    yield from table.sheet(seat).write(ledger.LAST_CHALLENGE, challenge)
    if challenge:
        outcome = yield from check(side, challenge)
        yield from fallout(table, {side: outcome}, results.lone(side, outcome, Challenge=challenge))
    else:
        data = {"seat": side.seat, "performance": side.performance}
        yield Fact("performance", (Banner(f"PERFORMANCE {side.performance}"),), data)
        yield Show((Banner(side.name), play.dice(side), figures(Performance=side.performance)))


def play_conflict(
    table: Table, main: str, hindrance: str | None = None, before: ledger.Contest | None = None
) -> Procedure[None]:
    title = main.capitalize() + (f"+{AIMS[hindrance]}" if hindrance else "")
    roles = ["Side 1", "Side 2"]
    if hindrance:
        roles = ["Actor", "Interferer"] + ([] if main == "check" else ["Opponent"])
    again, challenge = (before.teams, before.challenge) if before else ((), 10)
    teams = yield from forms.enter_teams(table, roles, more=main != "check", before=again)
    challenge = (yield forms.challenge_field(challenge)) if main == "check" else 0
    if hindrance:
        lines = (*chances.listing(teams), *([Row("Challenge", str(challenge))] if challenge else []))
    else:
        lines = chances.review(teams, ties_win=main == "orthogonal")
    yield Ready(title, review=lines, filled=before is not None)
    rollers = tuple(tuple(map(ledger.remembered, team)) for team in teams)
    yield from ledger.remember_contest(table, ledger.Contest(main, hindrance, challenge, rollers), before)

    def the_check(sides: Sequence[Side]) -> Procedure[Outcomes]:
        return {sides[0]: (yield from check(sides[0], challenge))}

    yield Heading(title)
    sides = yield from roll_sides(table, teams)
    settle = CONFLICTS.get(main, the_check)
    if hindrance:
        actor, interferer, *others = sides
        aim = AIMS[hindrance]
        yield Fact("interference", (Text(f"{interferer.name} means to {aim} {actor.name}."),), {"aim": aim})
        outcomes = yield from interference(CONFLICTS[hindrance], interferer, settle, actor, others)
    else:
        outcomes = yield from settle(sides)
    yield from fallout(table, outcomes, results.conflict(outcomes))


def play_interference(table: Table) -> Procedure[None]:
    main = yield Pick("main", "Interfering with", ("A check", "A diametric one", "An orthogonal one"))
    aim = yield Pick("aim", "The interferer would", ("Prevent", "Harm"))
    yield from play_conflict(table, ("check", *CONFLICTS)[main], list(CONFLICTS)[aim])


def _rematch(table: Table, contest: ledger.Contest) -> tuple[str, str]:
    sides = " v ".join("&".join(table.name(roller.seat) for roller in team) for team in contest.teams)
    return sides, contest.main[:3].capitalize() + ("+" if contest.hindrance else "")


def play_rematch(table: Table) -> Procedure[None]:
    options = {each: _rematch(table, each) for each in table.read(ledger.CONTESTS)}
    before = yield from forms.pick("rematch", "Rematch", options, "There is no conflict to repeat yet.")
    if before:
        yield from play_conflict(table, before.main, before.hindrance, before)


def play_magic(table: Table) -> Procedure[None]:
    stance = list(Stance)[(yield Pick("stance", "The Rust's stance", tuple(map(str.capitalize, Stance))))]
    team, challenge, paid, level = yield from forms.enter_casting(table, rust_rolls=stance != Stance.NEUTRAL)
    the_rust = () if stance is Stance.NEUTRAL else (Roller(GM, "The Rust", level, 0),)
    if stance is Stance.HINDERS:
        yield chances.ready_for_check("Magic", team, challenge, opposed=the_rust)
    else:
        yield chances.ready_for_check("Magic", (*team, *the_rust), challenge)
    yield from ledger.remember(table, [team])
    yield from table.sheet(team[0].seat).write(ledger.LAST_MAGIC, challenge)

    label = f"The Rust {stance}  Level {level}".replace("runaway", "runs away")
    faces = yield Throw(DIE, (*map(play.hand, team), *(Hand(GM, 1, label, None) for _ in the_rust)))
    caster = Side(team, faces[: len(team)], alone=True)
    rust = Side(the_rust, faces[len(team) :]).performance
    if the_rust:
        yield from table.write(ledger.RUST_LEVEL, level)
        yield Fact("rust", (figures(Caster=caster.performance, Rust=rust),), {"stance": stance, "rust": rust})
    outcome, control = yield from magic(caster, challenge, stance, rust, paid)
    contested = outcome.goal and stance is Stance.RUNAWAY
    words = results.magic(caster, outcome, rust, paid, control if contested else None)
    effect = ("own" if control else "rust") if outcome.goal else None
    yield from fallout(table, {caster: outcome}, words, ledger.MANABURN, effect=effect)
