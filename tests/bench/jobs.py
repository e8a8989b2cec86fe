"""The presses that the table's common jobs take, and the paper of one scene. It runs in a few seconds.

A count stands only if no key was refused, and the record shows the job undone before the keys and done after.
"""

from collections.abc import Callable
from contextlib import closing, contextmanager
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
)


@contextmanager
def _box(game, dice):
    with TemporaryDirectory() as folder:
        (file := Path(folder) / "table.toml").write_text(f'game = "{game}"\n{TABLE}', encoding="utf-8")
        with closing(Seat(Path(folder), list(dice) or None, table=file)) as box:
            yield box


def _press(box, script):
    """It returns how many keys that was. A refusal buzzes twice."""
    for key in (keys := list(parse_keys(script))):
        beeps = box.rig.wires.beeps
        box.rig.press(key)
        assert box.rig.wires.beeps - beeps < 2, f"{key.value} of {script} is refused at\n{box.screen}"
    return len(keys)


def presses(job):
    with _box(job.game, job.dice) as box:
        _press(box, job.before)
        assert job.read(box) != job.then, f"{job.name}: it was done already"
        count = _press(box, job.keys)
        assert job.read(box) == job.then, f"{job.name}: the record has {job.read(box)}"
    return count - len(job.anyway.split())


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
        yield f"{job.name} / at most", presses(job), job.most, 1, "presses"
    yield "A check and an exchange of blows / at most", len(scene_lines()), MOST_LINES, 1, "lines"


if __name__ == "__main__":
    for name, ours, most, _, unit in rows():
        print(f"{name}: {ours} / {most} {unit}")
    print(f"Of those lines, {scene_lines().count('')} are blank.")
