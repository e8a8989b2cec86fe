"""Two boxes share one stick, and nothing that anyone changes is lost.

Every change has a value of its own, its mark, by which it is traced. The model does not predict the sheets.
It knows which marks each box and each save has been given, and which have been let go: replaced by somebody
who could see them, or on the losing side of a question. Every other mark must still be where it was put.
"""

import random
import re
import tempfile
from itertools import count
from pathlib import Path

import tomlkit
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from firmware_py.campaign.shelf import entries_of, read_record
from firmware_py.pages.file_questions import ConflictPage
from firmware_py.record.entry import WAITING_FILES
from rules.edits import TABLE
from tests.campaign.table import spell
from tests.effort import EFFORT, SEED
from tests.seat import Seat
from tests.sheets import group_of
from tests.stick.story import SAVE

GO_BACK, OPEN_A_ROLL, FINISH_THE_ROLL = "*", "1 1 0 9 9 ROLL", "PUSH"
BOOK_BLOOD, AS_DAMAGE = "# 8 1 1 1 {digits} ROLL", "GIVE"
LIST_THE_STICK, CONFIRM, LIST_CAMPAIGNS = "# 0 0 5", "PUSH", "# 0 0 2"
KEEP, TAKE, SHOW_THE_SECRET = "GIVE", "PUSH", "0"
SEAT_THE_NPC, OPEN_A_SHEET, SET_TO = "# 8 5 1 9 ROLL", "# GIVE {seat}", "{digits} ROLL"
DEEPEST_MENU = 8
LIST_CHARACTERS, RENAME = "# 0 0 1 3", "1 GIVE GIVE GIVE GIVE {letters} ROLL"

# A mark is a number of three digits, or a name that spells one in letters.
MARK = re.compile(r"\b(?:[1-9]\d\d|Q[a-j]{3})\b")
AS_LETTERS = str.maketrans("0123456789", "abcdefghij")
FIRST_FREE_MARK = 110
START = """campaign = "Ash"
troubles = ["Leak 100"]

[[character]]
name = "Qbab"
seat = 1
counters = { hp = 102, ammo = 103 }

[[npc]]
name = "Qbae"
counters = { hp = 105 }
"""
VALUES = [("counters", "hp"), ("counters", "hp"), ("counters", "ammo"), ("harm", "blood")]


def marks(said):
    return set(MARK.findall(str(said)))


def marks_in_file(path):
    """The other numbers that a box saves are no marks, though they may look like them."""
    return marks(re.sub(r'\b(saved|id|owed|paid|tonight) = (".*"|\d+)', "", path.read_text()))


def counters_in_file(path):
    """Each character's are under their identity."""
    file = tomlkit.parse(path.read_text()).unwrap()
    return {each["id"]: each.get("counters", {}) for each in characters_in(file) if "id" in each}


def characters_in(file):
    return [*file.get("character", ()), *file.get("npc", ())]


def marks_in_campaign(folder):
    """Those who are away keep their sheets, so they count. A roll's mark is its hash."""
    table = read_record(folder)[1]
    found = marks(group_of(table.sheet_of(TABLE), "troubles"))
    for sheet in table.characters():
        blood = group_of(sheet, "harm").get("Blood")
        found |= marks([sheet.with_secrets.name, group_of(sheet, "counters"), blood])
    return found | {entry["hash"] for entry in entries_of(folder) if entry["kind"] == "throw"}


class Box(Seat):
    """A box, with what the model knows of it."""

    def __init__(self, *arguments, **options):
        """A restart comes here too, so what must outlast one is set in `flashed`."""
        super().__init__(*arguments, **options)
        self.card = options["table"]
        self.card_at_start = marks_in_file(self.card)

    @classmethod
    def flashed(cls, folder, card, stick):
        box = cls(folder, table=card, stick=stick, entropy=random.Random(folder.name).randbytes)
        box.given = set()  # These marks were made on it, or were in something that it read.
        box.answers = {}  # By campaign and by the file's mark, each says whether that was taken.
        return box

    @property
    def shelf(self):
        return self.box.campaigns.shelf

    @property
    def asking(self):
        return self.page.modal and not self.campaign.mid_play

    @property
    def free(self):
        return not (self.asking or self.campaign.mid_play)

    def from_the_top(self, keys):
        """An open roll is as far back as the box goes."""
        for _ in range(DEEPEST_MENU):
            if not (self.navigator.at_home or self.page.modal):
                self.press(GO_BACK)
        return self.press(keys)

    def options(self):
        """The key for each line of the list that is up."""
        return {words: key for key, words in re.findall(r"(?m)^([1-9]) (.+)", self.screen)}

    def marks(self):
        return set().union(*(marks_in_campaign(self.shelf.folder(each)) for each in self.shelf.numbers))

    def marks_that_wait(self):
        """A campaign can be left with a roll open, and a file then goes on waiting in it."""
        snapshots = (read_record(self.shelf.folder(each))[0] for each in self.shelf.numbers)
        return marks([each.settings.read(WAITING_FILES) for each in snapshots])


class TwoBoxes(RuleBasedStateMachine):
    """Somebody is at one box at a time. The other is left as it was, even in a roll or at a question."""

    def __init__(self, within):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=within))
        self.stick = self.folder / "stick"
        self.stick.mkdir()
        self.numbers, self.cards = count(FIRST_FREE_MARK), count()
        self.let_go = set()
        self.saves = {}  # Each folder on the stick has these marks in its record.
        self.counters_as_saved = {}  # These are of each saved file that has not been loaded yet.
        self.unread = set()  # These were written into a file on the stick that no box has loaded since.
        self.here, self.there = (self.flash(self.new_card(name)) for name in ("first", "second"))

    def new_card(self, name):
        (card := self.folder / f"{name}.toml").write_text(START)
        return card

    def flash(self, card):
        return Box.flashed(self.folder / f"card{next(self.cards)}", card, self.stick)

    def teardown(self):
        self.here.close()
        self.there.close()

    def new_name(self):
        return "Q" + str(next(self.numbers)).translate(AS_LETTERS)

    @initialize(chance=st.randoms(use_true_random=True))
    def begin_as_one_campaign(self, chance):
        self.chance = chance
        self.here.press(SEAT_THE_NPC)
        self.hand_over()

    @rule()
    def take_a_step(self):
        """Hypothesis switches off some rules for each story, and a short run would then miss too much."""
        steps = [self.roll, self.take_harm, self.set_a_counter_at_the_panel, self.rename_at_the_panel]
        steps += [self.edit_this_card, self.edit_the_other_card, self.edit_the_stick, self.edit_the_stick]
        steps += [self.save, self.save_and_load, self.load_anything, self.load_anything]
        steps += [self.hand_over, self.hand_over, self.go_to_the_other_box, self.switch_campaign]
        steps += [self.restart, self.restart, self.reflash, self.settle, self.change_both_boxes_and_hand_over]
        steps += [self.edit_a_save_that_play_has_overtaken, self.edit_a_card_that_play_has_overtaken]
        step = self.chance.choice(steps)
        note(f"{step.__name__}, at {self.here.data.name}")
        step()

    # Play, and edits at the panel.

    def roll(self):
        self.settle().from_the_top(OPEN_A_ROLL)
        self.here.given |= marks_in_campaign(self.here.folder)
        if self.chance.random() < 0.5:
            self.settle()

    def take_harm(self):
        box = self.settle()
        if (sheet := box.campaign.table.sheet(1)).named:
            old, new = group_of(sheet, "harm").get("Blood", 0), next(self.numbers)
            box.from_the_top(BOOK_BLOOD.format(digits=" ".join(str(new - old))))
            if box.screen.startswith("Price or damage?"):
                box.press(AS_DAMAGE)
            self.changed_at_the_panel(old, new)

    def set_a_counter_at_the_panel(self):
        box = self.settle()
        if not box.campaign.table.sheet(seat := self.chance.choice([1, 1, 9])).named:
            return
        options = box.from_the_top(OPEN_A_SHEET.format(seat=seat)).options()
        if counters := [words for words in options if words.startswith(("hp ", "ammo "))]:
            old, new = self.chance.choice(counters), next(self.numbers)
            box.press(options[old]).press(SET_TO.format(digits=" ".join(str(new))))
            self.changed_at_the_panel(old, new)

    def rename_at_the_panel(self):
        box = self.settle()
        options = box.from_the_top(LIST_CHARACTERS).options()
        old, new = self.chance.choice(list(options)[:3]), self.new_name()
        box.press(options[old]).press(RENAME.format(letters=spell(new)))
        self.changed_at_the_panel(old, new)

    def changed_at_the_panel(self, old, new):
        self.let_go |= marks(old)
        self.here.given |= marks(new)

    # Edits on a computer.

    def edit_this_card(self):
        self.edit(self.here.card)
        self.restart()

    def edit_the_other_card(self):
        self.edit(self.there.card)

    def edit_the_stick(self):
        folder = self.chance.choice(list(self.saves))
        self.unread |= self.edit(self.stick / "rollbox" / folder / "table.toml")
        if self.chance.random() < 0.5:
            self.load(folder)

    def edit(self, path, how=None):
        """Returns the new marks. Whatever the edit takes out of the file, its maker could see."""
        before, file = marks_in_file(path), tomlkit.parse(path.read_text()).unwrap()
        everyone = characters_in(file)
        edits = [self.set_a_value, self.set_a_value, self.set_a_value, self.remove_a_value, self.rename]
        edits += [self.add_a_trouble, self.add_a_character, self.remove_a_character]
        if everyone:
            (how or self.chance.choice(edits))(file, self.chance.choice([everyone[0], *everyone]))
        path.write_text(tomlkit.dumps(file))
        self.let_go |= before - marks_in_file(path)
        return marks_in_file(path) - before

    def set_a_value(self, file, character):
        group, name = self.chance.choice(VALUES)
        character.setdefault(group, {})[name] = next(self.numbers)

    def set_every_counter(self, file, character):
        for each in characters_in(file):
            each["counters"] = {name: next(self.numbers) for name in each.get("counters", ["hp"])}

    def remove_the_counters(self, file, character):
        character.pop("counters", None)

    def remove_a_value(self, file, character):
        group, name = self.chance.choice(VALUES)
        character.get(group, {}).pop(name, None)

    def rename(self, file, character):
        character["name"] = self.new_name()

    def add_a_trouble(self, file, character):
        file.setdefault("troubles", []).append(f"Leak {next(self.numbers)}")

    def add_a_character(self, file, character):
        new = {"name": self.new_name(), "counters": {"hp": next(self.numbers)}}
        seat = self.chance.choice([2, 3])
        if any(each.get("seat") == seat for each in file.get("character", ())):
            file.setdefault("npc", []).append(new)
        else:
            file.setdefault("character", []).append(new | {"seat": seat})

    def remove_a_character(self, file, character):
        """The first player stays, so that there is somebody to play."""
        for listed in (file.get("character", []), file.get("npc", [])):
            if character in listed and character.get("seat") != 1:
                listed.remove(character)

    # The stick.

    def save(self):
        box = self.answer()
        [folder] = re.findall(r"The files are in rollbox/(.+?)\.", box.from_the_top(SAVE).screen)
        saved = marks_in_campaign(box.folder)
        assert not self.saves.get(folder, set()) - saved - self.let_go, "a save has overwritten play"
        self.saves[folder], self.last_saved = saved, folder
        file = self.stick / "rollbox" / folder / "table.toml"
        self.counters_as_saved[file] = counters_in_file(file)

    def load_anything(self):
        kept = [f"{each.name}, {each.parent.name}" for each in sorted(self.stick.glob("*/*/table-edited-*"))]
        self.load(self.chance.choice([*self.saves, *kept]))

    def save_and_load(self):
        self.save()
        before = self.here.marks()
        self.load(self.last_saved)
        assert self.here.marks() == before and not self.here.asking

    def hand_over(self):
        self.settle()
        self.save()
        self.go_to_the_other_box()
        self.load(self.last_saved)

    def load(self, label):
        box = self.answer()
        if (key := box.from_the_top(LIST_THE_STICK).options().get(label)) is None:
            assert len(box.options()) >= 8, "it is not on the list"
            return
        name, _, folder = label.rpartition(", ")
        file = self.stick / "rollbox" / folder / (name or "table.toml")
        box.press(key).press(CONFIRM)
        assert not re.search("(?i)not loaded|bad table file|fault", box.screen)
        box.given |= self.saves.get(label, set())
        if not box.screen.startswith("LOADED BESIDE"):  # The box then says that the file must wait.
            box.given |= marks_in_file(file)
            self.unread -= marks_in_file(file)
            self.removed_counters_are_gone(file)

    def removed_counters_are_gone(self, file):
        """A removal has no mark of its own, so it is checked at the first load, unless the box asks."""
        as_saved, table = self.counters_as_saved.pop(file, {}), self.here.campaign.table
        if self.here.free:
            for who, counters in counters_in_file(file).items():
                removed = as_saved.get(who, {}).keys() - counters.keys()
                assert not removed & group_of(table.sheet_of(who), "counters").keys()

    # The boxes.

    def go_to_the_other_box(self):
        self.here, self.there = self.there, self.here

    def restart(self):
        self.here.restart()

    def switch_campaign(self):
        self.switch_to(self.chance.randrange(len(self.here.shelf.numbers)))

    def switch_to(self, place):
        self.answer().from_the_top(LIST_CAMPAIGNS).press(str(place + 1))

    def reflash(self):
        """By the manual: save each campaign, keep the card's table file, flash, and load each campaign."""
        old, folders = self.here, []
        for place in range(len(old.shelf.numbers)):
            self.switch_to(place)
            self.settle()
            self.save()
            folders.append(self.last_saved)
        self.nothing_is_lost()
        old.close()
        self.here = self.flash(old.card)
        self.here.given = old.given
        for folder in folders:
            self.load(folder)

    # Changes that meet. The steps above would seldom bring these about in a short story.

    def edit_a_save_that_play_has_overtaken(self):
        self.save()
        how = self.chance.choice([self.set_every_counter, self.set_every_counter, self.remove_the_counters])
        self.unread |= self.edit(self.stick / "rollbox" / self.last_saved / "table.toml", how)
        self.chance.choice([self.set_a_counter_at_the_panel, self.settle])()
        if self.here.free and self.chance.random() < 0.3:
            self.here.from_the_top(OPEN_A_ROLL)
        self.load(self.last_saved)

    def edit_a_card_that_play_has_overtaken(self):
        self.set_a_counter_at_the_panel()
        self.edit(self.here.card, self.set_every_counter)
        self.restart()

    def change_both_boxes_and_hand_over(self):
        self.chance.choice([self.set_a_counter_at_the_panel, self.edit_this_card])()
        self.answer()
        self.go_to_the_other_box()
        self.take_harm()
        self.hand_over()

    # Questions.

    def settle(self):
        if (box := self.answer()).campaign.mid_play:
            box.from_the_top(FINISH_THE_ROLL)
        assert self.answer().free
        return box

    def answer(self):
        box = self.here
        while box.asking:
            if isinstance(box.page, ConflictPage):
                self.answer_about_a_value(self.chance.random() < 0.5)
            else:
                self.answer_about_who_is_who(self.chance.random() < 0.5)
        return box

    def answer_about_who_is_who(self, yes):
        box = self.here
        if yes and box.screen.startswith("The same character?"):
            self.let_go |= marks(box.screen.partition("has gone")[0])
        box.press(TAKE if yes else KEEP)

    def answer_about_a_value(self, take):
        box = self.here
        if "a secret" in box.screen:
            box.press(SHOW_THE_SECRET)
        title = box.screen.splitlines()[0]
        sides = dict(re.findall(r"(?m)^The (box|file) (.*)", box.screen))
        on_box, in_file = marks(sides["box"]), marks(sides["file"])
        if "'s player?" in title:  # It names two players, and both of them stay.
            on_box = in_file = set()
        if "'s troubles?" in title:  # A list is kept or taken whole, but the screen cuts it short.
            on_box, in_file = marks(box.page._conflict.box), marks(box.page._conflict.file)
        else:
            for mark in in_file:
                self.is_asked_once((box.shelf.in_use, mark), take)
        self.let_go |= on_box - in_file if take else in_file - on_box
        box.press(TAKE if take else KEEP)

    def is_asked_once(self, edit, take):
        """An edit that was taken may come up again, since a catch-up can set the taking aside."""
        assert self.here.answers.get(edit, True), "an edit that was turned down is asked about again"
        self.here.answers[edit] = take

    @invariant()
    def nothing_is_lost(self):
        in_files = set().union(*map(marks_in_file, self.stick.glob("*/*/*.toml")))
        assert not self.unread - in_files - self.let_go, "an edit has gone from the stick unread"
        if (box := self.here).free:
            if box.shelf.file_is_for_this:
                box.given |= box.card_at_start
            lost = box.given - box.marks() - self.let_go
            assert not (lost and lost - box.marks_that_wait()), "the box has lost a change"


def test_no_change_is_lost(tmp_path, caplog):
    """A failing story is not shrunk, since each try would start two more boxes and play it again."""
    effort = settings(max_examples=10 * EFFORT, stateful_step_count=22, phases=[Phase.generate])
    run_state_machine_as_test(seed(SEED)(lambda: TwoBoxes(tmp_path)), settings=effort)
    assert not [record.exc_text for record in caplog.records if record.exc_info]
