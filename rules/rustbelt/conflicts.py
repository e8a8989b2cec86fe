"""Conflicts: a first one, with or without interference, and its later rounds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from rules.fight_menu import drop_out
from rules.rustbelt import blows, ledger, offers, pairings, rollers
from rules.rustbelt.book.check import check
from rules.rustbelt.book.conflict import Conflict, diametric, interference, orthogonal
from rules.rustbelt.book.sides import Attempt, Outcomes, Side, Team
from rules.rustbelt.challenges import enter_challenge
from rules.rustbelt.contests import roll_sides
from rules.rustbelt.fallout import fallout
from rules.rustbelt.pairings import CONTESTS, Contest
from rules.rustbelt.weapons import WEAPONS
from rules.rustbelt.wording import chances, results
from rules.steps import Button, Fact, Gist, Given, Heading, Pick, Procedure, Ready, Show, announce
from rules.table import Table
from rules.words import Banner, Lines, Row, Text, texts

CONFLICTS: dict[str, Conflict] = {"diametric": diametric, "orthogonal": orthogonal}
_ABOUT = {"diametric": "Only one side can win.", "orthogonal": "All can win, as in trading blows."}
_AIMS = {"diametric": "prevent", "orthogonal": "harm"}  # An interferer's aim decides the kind of conflict.
_MAINS = ("A check", ("A conflict", "one side wins"), ("A conflict", "all may win"))
_HOW_TO_CHANGE = Text("Type a seat to change or ally", small=True)
_END_ONE = -1  # This answer of the list is no conflict.


def _title(main: str, hindrance: str | None) -> str:
    return "Interference" if hindrance else main.capitalize()


def _weapons(table: Table, teams: Sequence[Team], contest: Contest) -> Lines:
    """What each of two sides has in hand, as far as the table knows."""
    words = []
    for first, *_ in teams:
        sheet = table.sheet(first.seat)
        name = blows.in_hand(sheet, contest) or ""
        weapon = sheet.get(WEAPONS, name)
        words.append(f"{name} {blows.does(sheet, weapon).removesuffix(' Blood')}" if weapon else "")
    return (Row(words[0], words[1]),) if any(words) else ()


def _ready(table: Table, teams: Sequence[Team], typed: Contest, name: str | None) -> Ready:
    """`name` is that of the pairing whose next round this is, if it is one."""
    title, ties_win = _title(typed.main, typed.hindrance), typed.main == "orthogonal"
    if typed.hindrance:
        aim = f"The interferer would {_AIMS[typed.hindrance]}."
        challenge = f" Challenge {typed.challenge}" if typed.challenge else ""
        return Ready(title, review=(*chances.listing(teams), Text(aim + challenge)))
    if name and len(teams) == 2:
        ready = chances.ready_for_round(teams, pairings.round_of(table, name), ties_win=ties_win)
        return replace(ready, review=(*ready.review, *_weapons(table, teams, typed), _HOW_TO_CHANGE))
    return chances.ready_for_conflict(title, teams, ties_win=ties_win)


def _enter(
    table: Table, main: str, hindrance: str | None, before: Contest | None
) -> Procedure[tuple[list[Team], Contest, str]]:
    """The sides, the conflict as it was typed, and where any Challenge came from."""
    roles, about = ["Side 1", "Side 2"], _ABOUT.get(main, "")
    if hindrance:
        roles = ["Actor", "Interferer"] if main == "check" else ["Actor", "Interferer", "Opponent"]
        about = "The one who is interfered with."
    was, challenge, source = before.teams if before else (), 0, ""
    # A stray digit must not make a third side of a friend, who would then pay a Price against this one.
    is_pair = before is not None and pairings.is_running(table, before) and len(was) == len(roles)
    more = main != "check" and not is_pair
    teams = yield from rollers.enter_teams(table, roles, more=more, before=was, about=about)
    if main == "check":
        actors = table.sheet(teams[0][0].seat)
        challenge, source = yield from enter_challenge(table, actors, before.challenge if before else 10)
    typed = tuple(tuple(ledger.remembered(table, roller) for roller in team) for team in teams)
    return teams, Contest(main, hindrance, challenge, typed), source


def _settle(sides: Sequence[Side], contest: Contest, source: str) -> Procedure[Outcomes]:
    def the_check(sides: Sequence[Side]) -> Procedure[Outcomes]:
        return {sides[0]: (yield from check(Attempt(sides[0], contest.challenge)))}

    settle = CONFLICTS.get(contest.main, the_check)
    if not contest.hindrance:
        return (yield from settle(sides))
    (actor, interferer, *others), aim = sides, _AIMS[contest.hindrance]
    words = f"{interferer.name} means to {aim} {actor.name}."
    if others:
        words += f" The conflict is {contest.main}."
    if source:
        words += f" The check is {source}."
    yield Fact("interference", (Text(words),), {"aim": aim})
    return (yield from interference(CONFLICTS[contest.hindrance], interferer, settle, actor, others))


def _foes(sides: Sequence[Side], outcomes: Outcomes, main: str) -> blows.Foes:
    hitters = sides[1:] if main == "check" else sides  # The Goal of a check is no blow.
    return {
        roller: tuple(foe for other in sides if other != side for foe in other.team)
        for side in hitters
        if outcomes[side].goal
        for roller in side.team
    }


def play_conflict(
    table: Table, main: str, hindrance: str | None = None, again: str | None = None
) -> Procedure[None]:
    """`main` is a kind of conflict or, with interference, "check". `hindrance` is the interference's kind.

    If a conflict is played `again`, that is the name that it is kept under.
    """
    before, live = pairings.listed(table)[again] if again else None, pairings.running(table)
    teams, contest, source = yield from _enter(table, main, hindrance, before)
    name = again if again in live else pairings.repeated(table, contest)
    earlier = live[name] if name else before
    is_pairing = name or (main == "orthogonal" and not hindrance) or (earlier and earlier.weapons)
    contest = contest._replace(
        scene=table.own.number(*ledger.SCENE) if is_pairing else 0,
        round=pairings.round_of(table, name),
        play=table.play,
        weapons=earlier.weapons if earlier else (),
    )
    yield replace(_ready(table, teams, contest, name), filled=before is not None)
    if name is None:
        yield from pairings.make_room(table, contest, again)
        name = table.own.new_item(CONTESTS)
    yield from pairings.keep(table, name, contest)

    yield Heading(_title(main, hindrance))
    sides = yield from roll_sides(table, teams)
    outcomes = yield from _settle(sides, contest, source)
    yield replace(offers.AGAIN, given=name)
    damage = blows.offered(table, _foes(sides, outcomes, main), name, contest)
    yield from fallout(table, outcomes, results.conflict(outcomes), extras=damage)


def play_interference(table: Table) -> Procedure[None]:
    main = yield Pick("main", "Interfering with what?", _MAINS)
    aim = yield Pick("aim", "The interferer means to", ("Prevent the Goal", "Harm the actor"))
    yield from play_conflict(table, ("check", *CONFLICTS)[main], list(CONFLICTS)[aim])


def _who(table: Table, contest: Contest) -> str:
    if len(contest.teams) > 2:
        first, *rest = chain(*contest.teams)
        return f"{table.name(first.seat)} and {len(rest)} more"
    names = (table.name(first.seat) + (" & co" if allies else "") for first, *allies in contest.teams)
    return " v ".join(names)


def _list(table: Table) -> Pick:
    """ROLL picks the pairing that is due."""
    kept, live = pairings.listed(table), pairings.running(table)
    options, due = [], pairings.due(live)
    for name, contest in kept.items():
        state = "" if name in due else "done"
        options.append(
            (_who(table, contest), state if name in live else _title(contest.main, contest.hindrance).lower())
        )
    if not live:
        return Pick("rematch", "Which one again?", tuple(options))
    tabs = (Button.ROLL, "Next", list(kept).index(due[0])), (Button.GIVE, "End one", _END_ONE)
    return Pick(
        "rematch", "Again: which?", tuple(options), corner=f"round {pairings.round_now(live)}", tabs=tabs
    )


def _end_one(table: Table) -> Procedure[None]:
    live = pairings.running(table)
    options = (*(_who(table, each) for each in live.values()), "Someone is dead or fled")
    if (picked := (yield Pick("end", "End which?", options))) == len(live):
        return (yield from drop_out(table))
    yield from table.own.remove(CONTESTS, list(live)[picked])
    yield Heading("Fight")
    yield Gist(options[picked], "ended")
    yield from announce("fight", (Banner("FIGHT OVER"), Text(options[picked])))


def play_rematch(table: Table) -> Procedure[None]:
    """ROLL on a result gives the conflict's name, so that there is no need to pick it."""
    kept, name = pairings.listed(table), (yield Given())
    if not kept:
        yield Show(texts("There is no conflict to repeat.", "# 2 starts a fight."))
        return
    if name not in kept:
        if (picked := (yield _list(table))) == _END_ONE:
            return (yield from _end_one(table))
        name = list(kept)[picked]
    yield from play_conflict(table, kept[name].main, kept[name].hindrance, name)
