"""Two boxes take turns with one stick. Every value is the last one that somebody set, by whatever means."""

import random
import re

import pytest
import tomlkit

from tests.campaign.table import book, table
from tests.sheets import values
from tests.stick.story import LOAD, SAVE, titles

SEATS = {"Kitt": 1, "Zoe": 2}
TABLE = "The table"
KEYS = [
    *((who, "attributes", name) for who in (*SEATS, "Moth") for name in ("Tough", "Savvy")),
    *((who, "harm", "Blood") for who in SEATS),
    *((who, "counters", "hp") for who in ("Kitt", "Moth", TABLE)),
    ("Kitt", "psyche", "Vice: ether"),
    ("Zoe", "injuries", "left arm"),
    ("Zoe", "concept", ""),
    (TABLE, "troubles", ""),
    (TABLE, "rolls", "fall"),
]
START = table("Moth", campaign="Ash", **SEATS)
NPC_SEAT = 3


class File:
    """A table file, with what it says now and what it said when it last counted."""

    def __init__(self, path, said):
        self.path, self.said, self.base = path, dict(said), dict(said)

    def set(self, key, value):
        who, group, name = key
        document = tomlkit.parse(self.path.read_text())
        everyone = (*document["character"], *document["npc"])
        keys = next((each for each in everyone if each["name"] == who), document)
        if name:
            keys = keys.setdefault(group, tomlkit.inline_table())
        spelt = next((each for each in keys if each.lower() == (name or group).lower()), name or group)
        if value is None:
            keys.pop(spelt, None)
        else:
            keys[spelt] = value
        self.path.write_text(document.as_string())
        self.said[key] = value

    def edits(self):
        found = {key: value for key, value in self.said.items() if value != self.base.get(key)}
        self.base = dict(self.said)
        return found


class Story:
    """Its model is one dictionary. `here` is the box whose turn it is, and `there` only idles."""

    def __init__(self, sit, stick, tmp_path, seed):
        self.chance, self.model, self.stick = random.Random(seed), {}, stick
        self.keys = self.chance.sample(KEYS, 4)  # With so few, edits often meet.
        self.here, self.there = boxes = [sit(table=START, stick=stick) for _ in range(2)]
        self.cards = {box: File(tmp_path / f"table{n}.toml", {}) for n, box in enumerate(boxes)}
        self.here.press(f"# 8 5 1 {NPC_SEAT} ROLL")
        self.hand_over()

    def any_edit(self):
        key, number = self.chance.choice(self.keys), self.chance.randint(1, 60)
        kinds = {"counters": f"{number}/60", "concept": f"Rogue {number}", "troubles": [f"Leak {number}"]}
        value = (kinds | {"rolls": f"1d6+{number}"}).get(key[1], number)
        return key, None if self.chance.random() < 0.2 else value

    def by_rule(self):
        who, amount = self.chance.choice(list(SEATS)), self.chance.randint(1, 9)
        book(self.here.press("* * *"), SEATS[who], amount)
        self.model[who, "harm", "Blood"] = (self.model.get((who, "harm", "Blood")) or 0) + amount

    def pick(self, words):
        """Press the key that the screen's list has beside these words."""
        [key] = re.findall(rf"(?m)^(\d) {words}\b", self.here.screen)
        self.here.press(key)

    def at_the_panel(self):
        """Set or remove a number that a sheet has, through the sheet page."""
        if not any(type(value) is int for value in self.model.values()):
            self.by_rule()
        numbers = [
            key for key, value in self.model.items() if value and (key[2] == "hp" or type(value) is int)
        ]
        key = self.chance.choice([each for each in numbers if each in self.keys] or numbers)
        (who, group, name), number = key, self.chance.randint(1, 60)
        line = f"Table: {name}" if who == TABLE else name
        self.here.press(f"* * * # GIVE {SEATS.get(who, NPC_SEAT)}")
        if self.chance.random() < 0.2:
            for words in ("More", "Remove", line):
                self.pick(words)
            self.model[key] = None
        else:
            self.pick(line)
            self.here.press(" ".join(str(number)))
            self.model[key] = f"{number}/60" if group == "counters" else number
        self.here.press("ROLL")

    def repair(self):
        before = dict(self.model)
        self.by_rule()
        self.here.press("# 9 3 PUSH")
        self.model = before

    def edit_the_card(self):
        self.cards[self.here].set(*self.any_edit())
        self.restart()

    def edit_the_other_card(self):
        self.cards[self.there].set(*self.any_edit())
        self.there.restart()

    def restart(self):
        self.here.restart()
        self.model |= self.cards[self.here].edits()

    def idle(self):
        self.there.restart().press("# 8 3 1 ROLL")

    def save(self):
        self.here.press(SAVE)
        self.saved = File(self.stick / "rollbox/Ash/table.toml", self.model)

    def edit_the_stick(self):
        self.saved.set(*self.any_edit())

    def load(self):
        self.here.press(LOAD)
        self.model |= self.saved.edits()

    def save_and_load(self):
        count = len(self.here.entries)
        self.save()
        self.load()
        assert len(self.here.entries) == count

    def hand_over(self):
        self.by_rule()
        self.save()
        if self.chance.random() < 0.5:
            self.edit_the_stick()
            self.here.press(LOAD * (self.chance.random() < 0.5))
        self.here, self.there = self.there, self.here
        self.model |= self.cards[self.here].edits()
        self.load()

    def check(self):
        assert values(self.here) == {key: value for key, value in self.model.items() if value is not None}
        assert titles(self.here) == titles(self.there) == ["Ash*"]
        assert [each.name for each in (self.stick / "rollbox").iterdir()] == ["Ash"]


@pytest.mark.parametrize("seed", range(3))
def test_every_value_is_the_last_that_somebody_set(sit, stick, tmp_path, seed):
    story = Story(sit, stick, tmp_path, seed)
    steps = [story.by_rule, story.repair, story.edit_the_card, story.edit_the_other_card]
    steps += [story.restart, story.idle, story.save, story.save_and_load, story.hand_over]
    steps += [story.at_the_panel, story.edit_the_stick, story.load] * 2
    for _ in range(50):
        story.chance.choice(steps)()
        story.check()
