"""Playing a conflict, with or without interference, from its form to the offer of its damage."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from rules.rustbelt import blows, ledger, pairings, rollers
from rules.rustbelt.book.check import check
from rules.rustbelt.book.conflict import Conflict, diametric, interference, orthogonal
from rules.rustbelt.book.sides import Attempt, Outcomes, Roller, Side, Team
from rules.rustbelt.challenges import enter_challenge
from rules.rustbelt.fallout import fallout
from rules.rustbelt.pairings import KEPT, KeptConflict
from rules.rustbelt.rolling import roll_sides
from rules.rustbelt.weapons import WEAPONS
from rules.rustbelt.wording import chances, results
from rules.steps import Button, Fact, Heading, Pick, Procedure, Ready, Sequel
from rules.table import Table
from rules.words import Lines, Row, Text

CONFLICTS: dict[str, Conflict] = {"diametric": diametric, "orthogonal": orthogonal}
_ABOUT = {"diametric": "Only one side can win.", "orthogonal": "All can win, as in trading blows."}
_AIMS = {"diametric": "prevent", "orthogonal": "harm"}  # An interferer's aim decides the kind of conflict.
_MAINS = ("A check", ("A conflict", "one side wins"), ("A conflict", "all may win"))
_HOW_TO_CHANGE = Text("Their seat: change or add ally", small=True)


def _weapons(table: Table, teams: Sequence[Team], conflict: KeptConflict) -> Lines:
    """A row with the weapon that each of two sides has in hand, as far as the players know."""
    words = []
    for leader, *_ in teams:
        sheet = table.sheet(leader.seat)
        name = blows.in_hand(sheet, conflict) or ""
        weapon = sheet.get(WEAPONS, name)
        words.append(
            f"{name} {blows.damage_in_words(sheet, weapon).removesuffix(' Blood')}" if weapon else ""
        )
    return (Row(words[0], words[1]),) if any(words) else ()


def _ready(table: Table, teams: Sequence[Team], conflict: KeptConflict, pairing: str | None) -> Ready:
    """The end of the form. `pairing` names the pairing whose next round this is, if there is one."""
    if conflict.hindrance:
        aim = f"The interferer would {_AIMS[conflict.hindrance]}."
        challenge = f" Challenge {conflict.challenge}" if conflict.challenge else ""
        return Ready(conflict.title, review=(*chances.listing(teams), Text(aim + challenge)))
    ties_win = conflict.main == "orthogonal"
    if pairing and len(teams) == 2:
        ready = chances.ready_for_round(teams, conflict.round, ties_win=ties_win)
        return replace(ready, review=(*ready.review, *_weapons(table, teams, conflict), _HOW_TO_CHANGE))
    return chances.ready_for_conflict(conflict.title, teams, ties_win=ties_win)


def _enter(
    table: Table, main: str, hindrance: str | None, before: KeptConflict | None
) -> Procedure[tuple[list[Team], KeptConflict, str]]:
    """Ask for the sides and any Challenge.

    Returns the sides, the conflict as it was typed, and words for where the Challenge came from.
    """
    if hindrance:
        roles = ["Actor", "Interferer"] if main == "check" else ["Actor", "Interferer", "Opponent"]
        about = "The one who is interfered with."
    else:
        roles = ["Side 1", "Side 2"]
        about = _ABOUT[main]
    last_teams = before.teams if before else ()
    # A stray digit must not make a third side of a friend, who would then pay a Price against this one.
    is_pair = before is not None and pairings.is_running(table, before) and len(last_teams) == len(roles)
    more = main != "check" and not is_pair
    teams = yield from rollers.enter_teams(table, roles, more=more, before=last_teams, about=about)
    challenge, source = 0, ""
    if main == "check":
        actor = table.sheet(teams[0][0].seat)
        challenge, source = yield from enter_challenge(table, actor, before.challenge if before else 10)
    typed = tuple(tuple(ledger.remembered(table, roller) for roller in team) for team in teams)
    return teams, KeptConflict(main, hindrance, challenge, typed), source


def _settle(sides: Sequence[Side], conflict: KeptConflict, source: str) -> Procedure[Outcomes]:
    """Apply the book's rule to sides that have rolled. `source` says where any Challenge came from."""

    def settle_check(sides: Sequence[Side]) -> Procedure[Outcomes]:
        [actor] = sides
        return {actor: (yield from check(Attempt(actor, conflict.challenge)))}

    settle = CONFLICTS.get(conflict.main, settle_check)
    if not conflict.hindrance:
        return (yield from settle(sides))
    actor, interferer, *others = sides
    aim = _AIMS[conflict.hindrance]
    words = f"{interferer.name} means to {aim} {actor.name}."
    if others:
        words += f" The conflict is {conflict.main}."
    if source:
        words += f" The check is {source}."
    yield Fact("interference", (Text(words),), {"aim": aim})
    return (yield from interference(CONFLICTS[conflict.hindrance], interferer, settle, actor, others))


def _foes(sides: Sequence[Side], outcomes: Outcomes, main: str) -> blows.Foes:
    """Each member of a side that won its Goal, with everyone on the other sides."""
    hitters = sides[1:] if main == "check" else sides  # The Goal of a check is no blow.
    foes: dict[Roller, Team] = {}
    for side in hitters:
        if outcomes[side].goal:
            other_teams = (other.team for other in sides if other != side)
            foes |= dict.fromkeys(side.team, tuple(chain(*other_teams)))
    return foes


def play_conflict(
    table: Table, main: str, hindrance: str | None = None, again: str | None = None
) -> Procedure[None]:
    """Play a conflict, and keep it for another round.

    `main` and `hindrance` are as in `KeptConflict`. To play a kept conflict `again`, give its name.
    """
    before = pairings.listed(table)[again] if again else None
    running = pairings.running(table)
    teams, conflict, source = yield from _enter(table, main, hindrance, before)
    name = again if again in running else pairings.same_pairing(table, conflict)
    earlier = running[name] if name else before
    weapons = earlier.weapons if earlier else ()
    is_pairing = name or weapons or (main == "orthogonal" and not hindrance)
    conflict = conflict._replace(
        scene=table.own.number(*ledger.SCENE) if is_pairing else 0,
        round=pairings.round_of(table, name),
        play=table.play,
        weapons=weapons,
    )
    yield replace(_ready(table, teams, conflict, name), filled=before is not None)
    if name is None:
        yield from pairings.make_room(table, conflict, again)
        name = table.own.new_item(KEPT)
    yield from pairings.keep(table, name, conflict)

    yield Heading(conflict.title)
    sides = yield from roll_sides(table, teams)
    outcomes = yield from _settle(sides, conflict, source)
    yield Sequel(Button.ROLL, "Again", pairings.REMATCH, given=name)
    damage = blows.offered(table, _foes(sides, outcomes, main), name, conflict)
    yield from fallout(table, outcomes, results.conflict(outcomes), follow_ups=damage)


def play_interference(table: Table) -> Procedure[None]:
    main = yield Pick("main", "Interfering with what?", _MAINS)
    aim = yield Pick("aim", "The interferer means to", ("Prevent the Goal", "Harm the actor"))
    kinds = list(CONFLICTS)  # Both lists have their conflicts in this order.
    yield from play_conflict(table, ["check", *kinds][main], kinds[aim])
