"""How a contest or a conflict came out: its winner and its damage, on the sheets, the slip and the screen."""

from rules.sheet import Edits
from rules.steps import Fact, Procedure, Show, Tally
from rules.table import Table
from rules.vampire import ledger, pools, trackers, weapons
from rules.vampire.book import Blow, Conflict, Tracker
from rules.vampire.trackers import severity
from rules.words import Banner, Lines, Row, Text, texts


def settle(table: Table, conflict: Conflict, earlier: Conflict | None) -> Procedure[Edits]:
    """Mark the damage, and print and show the result. Returns the edits that marked it.

    After a re-roll, `earlier` is the conflict as it stood before, whose damage has been withdrawn.
    """
    rolls = conflict.rolls
    winner = conflict.winner
    printed: Lines = ()
    if earlier and (earlier.taken(0) or earlier.taken(1)):
        printed += texts("The damage above is undone.")
    for roll in rolls:
        printed += (Row(roll.pool.name, f"Successes {roll.successes}"), *pools.working(roll))
    verdict, shown = _verdict(conflict)
    printed += verdict
    damage: Edits = []
    for index, roll in enumerate(rolls):
        sheet = table.sheet(roll.pool.seat)
        name = roll.pool.name
        if special := pools.SPECIAL_RESULTS.get(conflict.result(index)):
            printed += texts(f"{name}:  {special}")
            shown += texts(f"{name}:  {special.removesuffix(' WIN')}")
        blow = conflict.blow_at(index)
        if blow and blow.points:
            harm = blow.weapon.harm
            edits = ledger.mark(sheet, harm, blow.points)
            yield from edits
            damage += edits
            marked = ledger.tracker(sheet.with_secrets, harm.track)
            printed += texts(
                weapons.working(blow, tied=winner is None), f"{name} takes  {blow.points} {severity(harm)}"
            )
            printed += trackers.drawn(harm.track, marked)
            shown += _shown_damage(name, blow, marked)
    data = {
        "successes": [roll.successes for roll in rolls],
        "winner": None if winner is None else winner + 1,
        "taken": [conflict.taken(0), conflict.taken(1)],
    }
    undone = pools.undone(_tallies(earlier)) if earlier else ()
    yield Fact("outcome", printed, data, (*undone, *_tallies(conflict)))
    # The dice come last, so that any damage is on the first screen.
    yield Show((*shown, *map(pools.dice_row, rolls)))
    return damage


def _verdict(conflict: Conflict) -> tuple[Lines, Lines]:
    """Who won, for the slip and for the screen."""
    fewer, more = sorted(roll.successes for roll in conflict.rolls)
    if conflict.winner is None:
        return (Banner("A TIE"),), (Row("A TIE", f"{more} to {fewer}", bold=True),)
    name = conflict.rolls[conflict.winner].pool.name
    wins = Banner(name, "WINS")
    if more == fewer:
        why = Text(f"A tie goes to the {'attacker' if conflict.weapons else 'one who acts'}.")
        return (wins, why), (Row(name, "WINS THE TIE", bold=True),)
    return (wins,), (Row(name, f"WINS {more} to {fewer}", bold=True),)


def _shown_damage(name: str, blow: Blow, tracker: Tracker) -> Lines:
    """Two rows for the screen: what a character took, and what their tracker has left."""
    harm = blow.weapon.harm
    halved = "" if harm.aggravated else f"{blow.margin + blow.weapon.rating}, halved"
    if trackers.fallen(harm.track, tracker):
        left = trackers.FALLEN
    elif tracker.impaired:
        left = f"{harm.track} IMPAIRED"
    else:
        left = f"{harm.track} {tracker.empty} of {tracker.boxes}"
    return Row(name, f"takes {blow.points} {severity(harm)}"), Row(halved, left)


def _tallies(conflict: Conflict) -> list[Tally]:
    tallies: list[Tally] = []
    for index, roll in enumerate(conflict.rolls):
        tallies += pools.tallies(roll, conflict.result(index))
        if blow := conflict.blow_at(index):
            tallies.append(trackers.damage_tally(roll.pool.name, blow.weapon.harm, blow.points))
    return tallies
