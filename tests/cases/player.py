"""Hands and ears at the box, for the case player."""

from firmware_py.pages.form import FormPage
from firmware_py.pages.result import ResultPage
from firmware_py.sim.script import parse_keys
from hw.keys import Key
from rules.steps import Digit, Mode
from tests.seat import Seat

SEATS = "1234567890"


class Unplayable(Exception):
    pass


class Player(Seat):
    def __init__(self, folder):
        self.keys = []
        self.dice = []  # The box takes faces from here as it needs them, so they may be added late.
        super().__init__(folder, self.dice)

    @property
    def asked_for_numbers(self):
        return isinstance(self.page, FormPage)

    @property
    def finished(self):
        return isinstance(self.page, ResultPage)

    def press(self, script):
        """A case means its numbers, however unusual."""
        for key in parse_keys(script):
            checking = key is Key.ROLL and self.hints.get("ROLL") == "Check"
            for each in (key, Key.PUSH) if checking else (key,):
                beeps = self.rig.wires.beeps
                self.keys.append(each.value)
                self.rig.press(each)
                if self.rig.wires.beeps - beeps > 1:
                    raise Unplayable(f"the box refused the last key of: {' '.join(self.keys)}")
        return self

    def type(self, *numbers):
        """Fill a field with each number, with leading zeros to its width."""
        for number in numbers:
            if not self.asked_for_numbers or self.page.state.slot is None:
                raise Unplayable(f"the box has no field for {number}")
            slot = self.page.state.slot
            widens = any(isinstance(tab, Mode) and "Over 10" in tab.labels for tab in slot.tabs)
            if number not in slot.field.allowed and widens:
                self.press("GIVE")
            field = self.page.state.slot.field
            if number not in field.allowed:
                raise Unplayable(f"the box does not take {number} for {field.label}")
            width = len(str(max(field.allowed)))
            digits = str(number % 10) if isinstance(field, Digit) else str(abs(number)).zfill(width)
            self.press("GIVE " * (number < 0) + " ".join(digits))

    def outcome(self, *names):
        if not self.finished:
            raise Unplayable("the box still has a question")
        if not (outcomes := self.facts("outcome")):
            raise Unplayable("the box recorded no outcome")
        return {name: outcomes[-1][name] for name in names}

    def check_all_dice_used(self):
        thrown = sum(len(entry.get("faces", ())) for entry in self.entries)
        if thrown != len(self.dice):
            raise Unplayable(f"the box threw {thrown} dice, but the case has {len(self.dice)}")
