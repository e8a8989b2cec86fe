"""A second opinion on what the sheets should be, which shares no code with the box.

A value is what its standing edits give, applied in order. An edit belongs to one play, and a play works its
edits out from its own numbers and from the sheets as it first found them. A repair therefore only has to
change a play's numbers, or strike the play out.
"""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    who: str
    group: str
    name: str | int


class Counter(NamedTuple):
    now: int
    most: int | None = None

    def __str__(self):
        return str(self.now) if self.most is None else f"{self.now}/{self.most}"


# These values are always there, though a sheet does not list them while they are at their usual number.
USUAL = {"harm": 0, "price": 0, "marks": 0, "plus": 0, "debts": 0, "storypath": 8}
BOXES = {"Health": 6, "Willpower": 5}


def limits(line, value):
    if isinstance(value, Counter):
        return 0, value.most or 9_999_999
    if line.name == "Hunger":
        return 0, 5
    return {"traits": (-3, 9), "attributes": (0, 99), "marks": (0, 20)}.get(line.group, (0, 9999))


def read(sheets, line):
    """It gives None for something that does not exist."""
    return sheets.get(line, USUAL.get(line.group))


def number(sheets, line):
    value = read(sheets, line)
    return value.now if isinstance(value, Counter) else value


def debts(sheets, who):
    """They come oldest first, since that is the order in which the sum made them."""
    return {line: left for line, left in sheets.items() if (line.who, line.group) == (who, "debts")}


def owed(sheets, who):
    return sum(debts(sheets, who).values())


def seat_line(npc):
    return Line(npc, "seats", "seat")


def hunger_line(who):
    return Line(who, "marks", "Hunger")


def plus_line(who):
    return Line(who, "plus", "[+]")


def mark_lines(who, track):
    return Line(who, "marks", f"{track} superficial"), Line(who, "marks", f"{track} aggravated")


# The edits.


@dataclass(frozen=True)
class Make:
    line: Line
    value: int | Counter

    def apply(self, sheets):
        sheets[self.line] = self.value


@dataclass(frozen=True)
class SetTo:
    line: Line
    to: int

    def apply(self, sheets):
        if (value := read(sheets, self.line)) is None:
            return
        lowest, highest = limits(self.line, value)
        now = max(lowest, min(highest, self.to))
        sheets[self.line] = value._replace(now=now) if isinstance(value, Counter) else now
        if now == USUAL.get(self.line.group):
            del sheets[self.line]


@dataclass(frozen=True)
class Add:
    line: Line
    amount: int

    def apply(self, sheets):
        if (was := number(sheets, self.line)) is not None:
            SetTo(self.line, was + self.amount).apply(sheets)


@dataclass(frozen=True)
class SetMaximum:
    line: Line
    most: int | None

    def apply(self, sheets):
        if (counter := read(sheets, self.line)) is not None:
            sheets[self.line] = counter._replace(most=self.most)
            SetTo(self.line, counter.now).apply(sheets)


@dataclass(frozen=True)
class Remove:
    line: Line

    def apply(self, sheets):
        sheets.pop(self.line, None)


@dataclass(frozen=True)
class Pay:
    """It goes with its roll's void, and is capped at what that roll now costs."""

    debt: Line
    kind: str
    amount: int

    def apply(self, sheets):
        paid = min(self.amount, number(sheets, self.debt))
        Add(self.debt, -paid).apply(sheets)
        Add(Line(self.debt.who, "harm", self.kind), paid).apply(sheets)


@dataclass(frozen=True)
class Mark:
    """A point fills an empty box. If there is none, it turns a Superficial mark Aggravated."""

    who: str
    track: str
    aggravated: bool
    points: int

    def apply(self, sheets):
        light, grave = mark_lines(self.who, self.track)
        for _ in range(self.points):
            if number(sheets, light) + number(sheets, grave) < BOXES[self.track]:
                Add(grave if self.aggravated else light, 1).apply(sheets)
            elif number(sheets, grave) < BOXES[self.track]:
                Add(light, -1).apply(sheets)
                Add(grave, 1).apply(sheets)


class Harm(NamedTuple):
    who: str
    track: str
    aggravated: bool

    def of(self, amount):
        """Superficial damage is halved, rounding up."""
        return Mark(*self, amount if self.aggravated else (amount + 1) // 2)


# The plays.


@dataclass(eq=False)
class Play:
    serial: int = field(default=0, init=False)
    found: dict = field(default_factory=dict, init=False, repr=False)
    void: bool = field(default=False, init=False)
    keeps_its_place: bool = field(default=False, init=False)

    waiting = False

    def edits(self, found):
        return []


@dataclass(eq=False)
class Roll(Play):
    """By itself it changes no sheet."""

    who: str


@dataclass(eq=False)
class Booking(Play):
    """It makes one edit, whatever it finds."""

    edit: Make | Remove | Add | SetTo

    def edits(self, found):
        return [self.edit]


@dataclass(eq=False)
class Adjustment(Play):
    """It is a number that was typed at the sheet page. One that is left as it was makes no edit."""

    line: Line
    how: str
    amount: int

    def edits(self, found):
        if self.how == "Set to":
            return [] if self.amount == number(found, self.line) else [SetTo(self.line, self.amount)]
        if self.how == "At most":
            most = self.amount or None
            return [] if most == found[self.line].most else [SetMaximum(self.line, most)]
        return [Add(self.line, self.amount if self.how == "Add" else -self.amount)]


@dataclass(eq=False)
class PlainDice(Roll):
    die: int
    bonus: int = 0
    signs: dict[Line, int] = field(default_factory=dict)  # The total went on or came off these counters.

    def edits(self, found):
        return [Add(line, sign * (self.die + self.bonus)) for line, sign in self.signs.items()]


@dataclass(eq=False)
class Check(Roll):
    tough: int
    challenge: int
    die: int
    pushed: bool | None = None
    taken_as: str | None = None

    @property
    def shortfall(self):
        return max(0, self.challenge - self.tough - self.die)

    @property
    def waiting(self):
        return self.shortfall > 0 and self.pushed is None

    @property
    def debt(self):
        return Line(self.who, "debts", self.serial)

    def edits(self, found):
        if not self.pushed:
            return []
        lines = Line(self.who, "price", "Paid"), Line(self.who, "price", "Tonight"), self.debt
        taken = [Pay(self.debt, self.taken_as, self.shortfall)] if self.taken_as else []
        return [*(Add(line, self.shortfall) for line in lines), *taken]


@dataclass(eq=False)
class TakenHarm(Play):
    """As Price it pays the oldest debts first, and whatever is left over is damage."""

    line: Line
    amount: int
    as_price: bool | None = None
    as_offered: bool = False  # The whole Price was accepted with no amount typed, so nothing was asked.

    @property
    def waiting(self):
        return self.as_price is None and owed(self.found, self.line.who) > 0

    def edits(self, found):
        if self.waiting:
            return []
        edits, left = [], self.amount
        if self.as_price:
            for debt, due in debts(found, self.line.who).items():
                edits.append(Pay(debt, self.line.name, min(left, due)))
                left -= min(left, due)
        return [*edits, Add(self.line, left)]


@dataclass(eq=False)
class Recovery(Play):
    line: Line
    amount: int

    def edits(self, found):
        return [Add(self.line, -self.amount)]


@dataclass(eq=False)
class VampireRoll(Roll):
    hunger: int

    def edits(self, found):
        line = hunger_line(self.who)
        return [] if self.hunger == number(found, line) else [SetTo(line, self.hunger)]


@dataclass(eq=False)
class Rouse(VampireRoll):
    failed: bool

    def edits(self, found):
        return [*super().edits(found), *([Add(hunger_line(self.who), 1)] if self.failed else [])]


@dataclass(eq=False)
class PoolRoll(VampireRoll):
    successes: int
    difficulty: int
    spent_willpower: bool = False
    dealt: Harm | None = None
    weapon: int = 0

    @property
    def margin(self):
        return self.successes - self.difficulty

    def edits(self, found):
        edits = super().edits(found)
        if self.spent_willpower:
            edits.append(Mark(self.who, "Willpower", aggravated=False, points=1))
        if self.dealt:
            edits.append(self.dealt.of(self.margin + self.weapon))
        return edits


@dataclass(eq=False)
class Wound(Play):
    harm: Harm
    amount: int

    def edits(self, found):
        return [self.harm.of(self.amount)]


@dataclass(eq=False)
class AstroAction(Roll):
    goal: int
    die: int
    spent: int = 0

    @property
    def earned(self):
        return max(0, self.goal - self.die) // 5

    def edits(self, found):
        """Outside a verse, whatever was unspent lapses at the character's next action."""
        line = plus_line(self.who)
        return [Remove(line), Add(line, self.earned), Add(line, -self.spent)]


class Evening:
    def __init__(self, start):
        self.start = start
        self.plays = []  # They are in the order of the sum, and the void ones are kept.

    @property
    def sheets(self):
        return self._sum(self.plays)

    @property
    def standing(self):
        """The latest comes first."""
        return sorted((play for play in self.plays if not play.void), key=lambda play: -play.serial)

    @property
    def open_play(self):
        return next((play for play in self.standing if play.waiting), None)

    @property
    def as_listed(self):
        """The sheets give a character's debts only as one amount."""
        sheets = self.sheets
        listed = {line: str(value) for line, value in sheets.items() if line.group != "debts"}
        debtors = {line.who for line in sheets if line.group == "debts"}
        return listed | {Line(who, "harm", "Owed"): str(owed(sheets, who)) for who in debtors}

    def add(self, play):
        play.serial, play.found = len(self.plays) + 1, self.sheets
        self.plays.append(play)
        return play

    def after(self, play):
        return self.plays[self.plays.index(play) + 1 :]

    def is_overtaken(self, play):
        """Everyone knows more once later dice have been thrown, even if they are void."""
        return any(isinstance(each, Roll) and each.serial > play.serial for each in self.plays)

    def repair(self, play, **changes):
        vars(play).update(changes)
        play.keeps_its_place = play.keeps_its_place or bool(self.after(play))

    def found_on_return(self, play):
        """The sheets that a late follow-up sees: today's, if its play could as well have come last."""
        if play.keeps_its_place or not self.after(play):
            return play.found
        others = [each for each in self.plays if each is not play]
        found = self._sum(others)
        same = play.edits(found) == play.edits(play.found) and self._sum([*others, play]) == self.sheets
        return found if same else play.found

    def return_to(self, play):
        if (found := self.found_on_return(play)) is not play.found:
            play.found = found
            self.plays.remove(play)
            self.plays.append(play)

    def _sum(self, plays):
        sheets = dict(self.start)
        for play in plays:
            for edit in [] if play.void else play.edits(play.found):
                edit.apply(sheets)
        return sheets
