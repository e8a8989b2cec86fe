"""The presses that the table's common jobs take, and the paper of some. It runs in a few seconds.

A count stands only if no key was refused, and the record shows the job undone before the keys and done after.
"""

from collections.abc import Callable
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from firmware_py.sim.script import parse_keys
from tests.seat import Seat
from tests.sheets import group_of

TABLE = """
[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7 }
traits = { Hacking = 1 }
psyche = { hunger = 6 }
counters = { bullets = 6 }
trackers = { health = 7, willpower = 4 }

[[character]]
name = "Zoë"
seat = 2
attributes = { tough = 6, savvy = 5 }
traits = { Hacking = 0 }

[[character]]
name = "Mo"
seat = 4
attributes = { tough = 5, savvy = 3 }
traits = { Hacking = 2 }

[[npc]]
name = "Foreman"
attributes = { tough = 8 }

[[npc]]
name = "Guard"
attributes = { tough = 5 }
"""
FIGHTERS = """
counters = { doom = "0/6" }

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4 }
weapons = { pistol = 12 }
counters = { hp = "24/24", ac = 16 }
rolls = { sword = { dice = "1d20+5", against = "ac", damage = "1d8+3" } }

[[character]]
name = "Zoë"
seat = 2
attributes = { tough = 6 }
weapons = { bat = "10 + tough" }
counters = { hp = "30/30", ac = 18 }

[[npc]]
name = "Guard"
attributes = { tough = 5 }
counters = { hp = 30, ac = 13 }
"""
FOREMAN = "# 8 5 1 3 ROLL"
CONFLICT = "# 2 2 1 0 3 1 0 ROLL"
EXCHANGE = f"{CONFLICT} PUSH GIVE 1 PUSH 1 0 1 0 ROLL"
MOST_LINES = 35


class Job(NamedTuple):
    """`read` takes something from the record, which must become `then`. The keys `anyway` are not counted."""

    name: str
    most: int
    before: str
    keys: str
    read: Callable[[Seat], Any]
    then: Any
    dice: tuple[int, ...] = ()
    game: str = "rustbelt"
    anyway: str = ""
    table: str = TABLE
    most_lines: int = 0  # Only the jobs of a fight have this, so that their slips do not grow unnoticed.


class Cost(NamedTuple):
    presses: int
    lines: int


def sheets(group, *seats):
    return lambda box: [group_of(box.campaign.table.sheet(seat), group) for seat in seats]


def rollers(box):
    """Who was in the last throw."""
    return [
        box.campaign.table.name(hand["seat"]) for throw in box.facts("throw")[-1:] for hand in throw["hands"]
    ]


def seated(box):
    return sorted(
        each.name for seat in range(10) if (each := box.campaign.table.character(seat)) and each.is_npc
    )


PARTY = ["Kitt", "Zoë", "Mo"]
EVERYONE = {
    "storypath": "PUSH ROLL ROLL 2 ROLL",
    "vampire": "PUSH ROLL ROLL 3 ROLL",
    "astro inferno": "PUSH ROLL ROLL ROLL ROLL",
    "infowar": "PUSH ROLL 1 1 ROLL",
}
GUARDS = "# 8 5 1 PUSH ROLL"
FIRST_ROUND = f"{GUARDS} # 2 1 1 0 9 1 0 ROLL GIVE PUSH ROLL # 2 2 1 0 8 1 0 ROLL GIVE PUSH ROLL"
ORDER, ATTACK = "# 3 1 ROLL # 4 1 1 9 ROLL PUSH 1 2 0 ROLL *", "1 1 9 ROLL PUSH"
_fight_job = partial(Job, table=FIGHTERS)
FIGHT_JOBS = (
    _fight_job(
        "See everyone's harm",
        2,
        f"{FIRST_ROUND} # 8 1 1 2 3 ROLL",
        "# GIVE",
        lambda box: box.screen.split("\n")[1:5],
        ["1 Kitt - 3 - -", "2 Zoë - - - -", "8 Guard 2 16 - - -", "9 Guard 12 - - -"],
        (9, 1) * 2,
    ),
    _fight_job(
        "A later round of two fights side by side, each with a Give and a hit",
        10,
        FIRST_ROUND,
        "ROLL ROLL GIVE PUSH ROLL ROLL ROLL GIVE PUSH ROLL",
        sheets("harm", 9, 8),
        [{"Blood": 24}, {"Blood": 32}],
        (9, 1) * 4,
        most_lines=25,
    ),
    _fight_job(
        "A d20 attack and its damage",
        5,
        ORDER,
        ATTACK,
        sheets("counters", 9),
        [{"hp": 23, "ac": 13}],
        (15, 5, 12, 4),
        "dice",
        most_lines=12,
    ),
    _fight_job(
        "The same attack next round",
        4,
        f"{ORDER} {ATTACK} # 4 2 ROLL ROLL",
        "ROLL ROLL ROLL PUSH",
        sheets("counters", 9),
        [{"hp": 16, "ac": 13}],
        (15, 5, 12, 4, 12, 4),
        "dice",
        most_lines=12,
    ),
    _fight_job(
        "Tick a table's counter",
        5,
        "",
        "# GIVE GIVE 1 ROLL",
        lambda box: group_of(box.campaign.table.own, "counters"),
        {"doom": "1/6"},
        most_lines=2,
    ),
    _fight_job(
        "Drop a dead NPC", 5, FIRST_ROUND, "# 8 0 8 ROLL", seated, ["Guard"], (9, 1) * 2, most_lines=2
    ),
    _fight_job("The same in dice", 5, ORDER, "# 4 5 9 ROLL", seated, [], game="dice", most_lines=2),
)
JOBS = (
    Job(
        "From a result, take 4 of a Price as Blood and the rest as Sweat",
        6,
        "1 2 0 2 0 ROLL PUSH",
        "GIVE 7 1 4 ROLL 2",
        sheets("harm", 1),
        [{"Blood": 4, "Sweat": 8}],
        (1,),
    ),
    Job(
        "An exchange of blows: a Push, its Price, and both hit",
        18,
        FOREMAN,
        EXCHANGE,
        sheets("harm", 2, 3),
        [{"Blood": 15}, {"Blood": 10}],
        (3, 6),
    ),
    Job(
        "The next round of it",
        10,
        f"{FOREMAN} {EXCHANGE}",
        "ROLL ROLL PUSH GIVE 1 PUSH ROLL ROLL ROLL",
        sheets("harm", 2, 3),
        [{"Blood": 30}, {"Blood": 20}],
        (3, 6, 3, 6),
    ),
    Job(
        "A known NPC with no seat joins a conflict: extra presses",
        2,
        f"{FOREMAN} # 8 4 3 ROLL",
        "# 2 2 1 0 GIVE 1 1 0 ROLL",
        rollers,
        ["Zoë", "Foreman"],
        (3, 6),
        anyway=CONFLICT,
    ),
    Job("Three of a kind of NPC", 7, "", "# 8 5 2 PUSH PUSH ROLL", seated, ["Guard", "Guard 2", "Guard 3"]),
    Job("Psyche up by one", 6, "", "# GIVE 1 5 PUSH ROLL", sheets("psyche", 1), [{"Hunger": 7}]),
    Job("A counter up by one", 6, "", "# GIVE 1 1 PUSH ROLL", sheets("counters", 1), [{"bullets": 7}]),
    Job(
        "Heal a Health box",
        6,
        "# 7 1 1 7 3 0 ROLL",
        "# GIVE 1 3 GIVE ROLL",
        sheets("marks", 1),
        [{"Health superficial": 2}],
        game="vampire",
    ),
    Job("Everyone makes the same check", 8, "", "PUSH ROLL 2 0 1 5 ROLL", rollers, PARTY, (9, 3, 4)),
    *(Job(f"The same in {game}", 8, "", keys, rollers, PARTY, game=game) for game, keys in EVERYONE.items()),
    Job(
        "Everyone rolls a d20 for turn order, in any game",
        8,
        "",
        "# ROLL PUSH ROLL 1 2 0 ROLL",
        rollers,
        PARTY,
    ),
    *FIGHT_JOBS,
)


@contextmanager
def _box(game, dice, table=TABLE):
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "table.toml").write_text(f'game = "{game}"\n{table}', encoding="utf-8")
        with closing(Seat(Path(folder), list(dice) or None, table=file)) as box:
            yield box


def _press(box, script):
    """It returns how many keys that was. A refusal buzzes twice."""
    for key in (keys := list(parse_keys(script))):
        beeps = box.rig.wires.beeps
        box.rig.press(key)
        assert box.rig.wires.beeps - beeps < 2, f"{key.value} of {script} is refused at\n{box.screen}"
    return len(keys)


def measured(job):
    """Its lines leave out the blank ones that feed the paper to the tear bar."""
    with _box(job.game, job.dice, job.table) as box:
        _press(box, job.before)
        start = len(box.paper)
        assert job.read(box) != job.then, f"{job.name}: it was done already"
        count = _press(box, job.keys)
        assert job.read(box) == job.then, f"{job.name}: the record has {job.read(box)}"
        printed = [line for line in box.paper[start:].split("\n") if line]
    return Cost(count - len(job.anyway.split()), len(printed))


def presses(job):
    return measured(job).presses


def scene_lines():
    """A check with its Price taken, and an exchange of blows. The paper feeds to the tear bar after each."""
    with _box("rustbelt", (3, 4, 3, 6)) as box:
        _press(box, FOREMAN)
        start = len(box.paper.split("\n"))
        for keys in ("1 2 1 1 5 ROLL PUSH GIVE 1", EXCHANGE):
            _press(box, keys)
            box.rig.advance(60)
        assert sheets("harm", 1, 2, 3)(box) == [{"Blood": 4}, {"Blood": 15}, {"Blood": 10}]
        return box.paper.split("\n")[start:]


def rows():
    for job in JOBS:
        cost = measured(job)
        yield f"{job.name} / at most", cost.presses, job.most, 1, "presses"
        if job.most_lines:
            yield f"{job.name}: its paper / at most", cost.lines, job.most_lines, 1, "lines"
    yield "A check and an exchange of blows / at most", len(scene_lines()), MOST_LINES, 1, "lines"


if __name__ == "__main__":
    for name, ours, most, _, unit in rows():
        print(f"{name}: {ours} / {most} {unit}")
    print(f"Of those lines, {scene_lines().count('')} are blank.")
