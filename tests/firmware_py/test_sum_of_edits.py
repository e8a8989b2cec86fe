"""Whatever is played and repaired at the keys, the box's sheets are those of `sheet_model.py`."""

from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.campaign.table import spell
from tests.effort import EFFORT, SEED
from tests.firmware_py import sheet_model as model
from tests.firmware_py.sheet_model import Counter, Line
from tests.seat import Seat
from tests.sheets import group_of, values

STEPS = 40
PLAYERS, NPC = {"Kitt": 1, "Bo": 2}, "Ogre"
COUNTERS = {
    Line("Kitt", "counters", "hp"): Counter(12, 20),
    Line("Kitt", "counters", "ammo"): Counter(6),
    Line("Bo", "counters", "hp"): Counter(9, 9),
    Line(NPC, "counters", "hp"): Counter(15, 15),
}
NEW_COUNTERS = ("Gold", "Luck", "Wax")


def table_file(game, sheets):
    text = f'game = "{game}"\n'
    for who in (*PLAYERS, NPC):
        text += f"[[character]]\nseat = {PLAYERS[who]}\n" if who in PLAYERS else "[[npc]]\n"
        text += f'name = "{who}"\n'
        for line, value in model.Evening(sheets).as_listed.items():
            if line.who == who:
                text += f'{line.group}."{line.name}" = "{value}"\n'
    return text


def digits(number):
    return " ".join(str(number))


def when(offered, weight=1):
    """Marks a step, which acts on one of the things that `offered` lists, if there are any."""

    def mark(step):
        step.offered, step.weight = offered, weight
        return step

    return mark


class AnyGame(RuleBasedStateMachine):
    """Each step presses the keys for one thing, and tells the model the same thing."""

    game = seating_keys = ""
    scores = ()  # These are the game's own lines at the start, each with its number.
    fixed = ()  # The keys of the game's roll rely on these lines, so they are never removed.

    def __init__(self):
        super().__init__()
        self.evening = model.Evening(COUNTERS | dict(self.scores))
        self.folder = TemporaryDirectory()
        self.file = Path(self.folder.name) / "table.toml"
        self.file.write_text(table_file(self.game, self.evening.start), encoding="utf-8")
        self.dice_to_come, self.dice, self.keys = deque(), [], []
        self.unused_names = list(NEW_COUNTERS)
        self.box = Seat(self.file.with_name("data"), self.dealt(), table=self.file)

    def teardown(self):
        self.box.close()
        self.folder.cleanup()

    @initialize(chance=st.randoms(use_true_random=True))
    def sit_down(self, chance):
        """Hypothesis seeds the `chance`, so every run is the same."""
        self.chance = chance

    @rule()
    def take_a_step(self):
        """Hypothesis would switch separate rules off at random, and few evenings would then repair much."""
        if self.evening.open_play:
            self.deal_with(self.evening.open_play)
            return
        members = (getattr(type(self), name) for name in dir(type(self)))
        steps = [each for each in members if hasattr(each, "offered") and each.offered(self)]
        [step] = self.chance.choices(steps, [each.weight for each in steps])
        step(self, self.chance.choice(list(step.offered(self))))

    # These work the box.

    def dealt(self):
        while self.dice_to_come:
            yield self.dice_to_come.popleft()

    def load_dice(self, *faces):
        self.dice_to_come += faces
        self.dice += faces

    def press(self, keys):
        self.keys.append(keys)
        self.box.press(keys)

    def pick(self, words):
        """Press the key of the line that has these words. In a long list every key takes two digits."""
        options = [line.split(maxsplit=1) for line in self.box.screen.splitlines()[1:] if line[0].isdigit()]
        keys = [key for key, label in options if f" {words}" in f" {label}"]
        assert keys, f"{words} is not on offer\n{self.story}"
        self.press(digits(keys[0].zfill(max(len(key) for key, _ in options))))

    def roll_from_home(self, who, keys, *faces):
        for _ in range(12):
            if not self.box.navigator.at_home:
                self.press("*")
        self.load_dice(*faces)
        self.press(f"{PLAYERS[who]} {keys} ROLL")

    def open_repairs(self, play):
        """While a play waits for its answer, it is the only one on the list."""
        page, place = divmod(0 if play.waiting else self.evening.standing.index(play), 9)
        self.press(" ".join(["# 9 7", *("ROLL" for _ in range(page)), str(place + 1)]))

    def retype(self, play, label, keys, **changes):
        self.open_repairs(play)
        self.press("1")
        self.pick(label)
        self.press(f"{keys} ROLL")
        self.evening.repair(play, **changes)

    def take_back(self, play, keys, **changes):
        self.open_repairs(play)
        self.press(f"2 {keys}")
        self.evening.repair(play, **changes)

    def return_to(self, play):
        self.open_repairs(play)
        self.pick("Back to its result")
        self.evening.return_to(play)

    def pull_the_plug(self):
        self.keys.append("(restart)")
        self.box.restart(self.dealt())

    @property
    def story(self):
        return f"{self.file.read_text()}\ndice: {self.dice}\nkeys: {' '.join(self.keys)}\n\n{self.box.screen}"

    @invariant()
    def the_sheets_agree(self):
        table, found = self.box.campaign.table, values(self.box)
        found |= {model.seat_line(NPC): seat for seat in range(10) if table.name(seat) == NPC}
        if self.game == "astro inferno":
            for who, seat in PLAYERS.items():
                found |= {model.plus_line(who): held for held in group_of(table.sheet(seat), "plus").values()}
        listed = {
            Line(*line): str(value) for line, value in found.items() if value != model.USUAL.get(line[1])
        }
        assert listed == self.evening.as_listed, self.story
        assert self.box.campaign.mid_play == bool(self.evening.open_play), self.story
        assert not self.dice_to_come, self.story

    # These say what there is to act on.

    def seats(self, sheets=None):
        seat = (self.evening.sheets if sheets is None else sheets).get(model.seat_line(NPC))
        return PLAYERS | {NPC: seat} if seat else PLAYERS

    def players(self):
        return PLAYERS

    def lines(self):
        """These are what the sheet page can change."""
        groups, seats = ("counters", "attributes", "traits", "harm", "marks"), self.seats()
        return [line for line in self.evening.sheets if line.group in groups and line.who in seats]

    def standing(self, kind=model.Play):
        return [play for play in self.evening.standing if isinstance(play, kind)]

    def within_reach(self, kind):
        """These are the rolls whose place in the order is certain when they get a late follow-up.

        The box remembers each roll's seat and numbers, and does not bring a play forward if that would change
        them. The model knows nothing of those, so it leaves alone a roll that has another after it, until a
        repair has fixed its place. The same goes for a total that has come off a counter, which the box
        remembers by its place in a list.
        """

        def is_certain(play):
            in_the_way = model.Play if isinstance(play, model.PlainDice) and play.signs else model.Roll
            later = (each for each in self.evening.after(play) if isinstance(each, in_the_way))
            return play.keeps_its_place or all(each.void for each in later)

        return [play for play in self.standing(kind) if is_certain(play)]

    def another(self, options, than):
        return self.chance.choice([each for each in options if each != than])

    def coin(self):
        return self.chance.random() < 0.5

    # These are the steps at the sheet page.

    def open_sheet(self, who, *picks):
        self.press(f"# GIVE {self.seats()[who]}")
        if "More, or add" in self.box.screen and picks[0] in ("Counters", "Remove"):
            self.press("0")
        for words in picks:
            self.pick(words)

    def amounts(self, line, how, sheets):
        value = sheets[line]
        if how == "At most":
            return [0, *range(value.now + 1, value.now + 6)]
        return range(min(model.limits(line, value)[1], 9) + 1) if how == "Set to" else range(1, 10)

    def adjust(self, line, how, keys):
        play = model.Adjustment(line, how, self.chance.choice(self.amounts(line, how, self.evening.sheets)))
        self.press(f"{keys} {digits(play.amount)} ROLL")
        if play.edits(self.evening.sheets):
            self.evening.add(play)

    def on_first_screen(self):
        lines = self.lines()
        return [line for line in lines if sum(each.who == line.who for each in lines) < 9]

    @when(on_first_screen, weight=3)
    def set_add_or_subtract(self, line):
        how, key = self.chance.choice([("Set to", ""), ("Add", "PUSH"), ("Subtract", "GIVE")])
        self.open_sheet(line.who, line.name)
        self.adjust(line, how, key)

    def used_counters(self):
        """A new maximum is of most interest where an earlier edit can still be repaired."""
        sheets = self.evening.sheets
        return [
            line for line in self.lines() if line.group == "counters" and sheets[line] != COUNTERS.get(line)
        ]

    @when(used_counters)
    def change_a_maximum(self, line):
        self.open_sheet(line.who, "Counters", line.name)
        self.adjust(line, "At most", "PUSH")

    @when(lines)
    def make_or_remove_a_line(self, line):
        if self.unused_names and self.coin():
            name, counter = self.unused_names.pop(), Counter(4, self.chance.choice([None, 8]))
            self.open_sheet(line.who, "Counters", "New counter")
            self.press(f"{counter.now} PUSH {counter.most or 0} ROLL {spell(name)} ROLL")
            self.evening.add(model.Booking(model.Make(Line(line.who, "counters", name), counter)))
        elif line.name not in self.fixed:
            self.open_sheet(line.who, "Remove", line.name)
            self.press("ROLL")
            self.evening.add(model.Booking(model.Remove(line)))

    @when(lambda self: [] if NPC in self.seats() else [8, 9])
    def seat_the_npc(self, seat):
        self.press(f"{self.seating_keys} 1 {seat} ROLL")
        self.evening.add(model.Booking(model.Make(model.seat_line(NPC), seat)))

    # These are the steps with plain dice.

    @when(players)
    def roll_plain_dice(self, who):
        play = self.evening.add(model.PlainDice(who, self.chance.randint(1, 12)))
        self.load_dice(play.die)
        self.press(f"# 0 9 {PLAYERS[who]} 1 1 2 ROLL")
        if self.coin():
            self.follow_up(play)

    def counters_left(self, play, found):
        seats = self.seats(found)
        return [
            line
            for line in found
            if line.group == "counters" and line.who in seats and line not in play.signs
        ]

    def count_the_total(self, play):
        line = self.chance.choice(self.counters_left(play, play.found))
        play.signs[line] = self.chance.choice([-1, -1, 1])
        self.press("GIVE")
        self.pick(line.who)
        if play.signs[line] > 0:
            self.press("PUSH")
        self.pick(line.name)
        self.press("ROLL")

    # These are the follow-ups and the repairs. Each game adds the cases for its own plays.

    def follow_ups(self, play, found):
        """The steps that its result should offer, if it sees these sheets."""
        return (
            [self.count_the_total]
            if isinstance(play, model.PlainDice) and self.counters_left(play, found)
            else []
        )

    def follow_up(self, play):
        if steps := self.follow_ups(play, play.found):
            self.chance.choice(steps)(play)

    def still_offering(self):
        plays = self.within_reach(model.Roll)
        return [play for play in plays if self.follow_ups(play, self.evening.found_on_return(play))]

    @when(still_offering, weight=2)
    def follow_up_late(self, play):
        self.return_to(play)
        self.follow_up(play)

    def correctable(self):
        """An NPC's lines may be secrets, and an edit to a secret can only be voided."""
        return [
            play
            for play in self.standing()
            if not isinstance(play, model.Booking)
            and not (isinstance(play, model.Adjustment) and play.line.who == NPC)
        ]

    def correct(self, play):
        match play:
            case model.Adjustment(line=line, how=how):
                amount = self.another(self.amounts(line, how, play.found), play.amount)
                self.retype(play, how, digits(amount), amount=amount)
            case model.PlainDice():
                bonus = self.another(range(10), play.bonus)
                self.retype(play, "Add", bonus, bonus=bonus)
            case _:
                self.correct_the_roller(play)

    def other_player(self, play):
        return self.another(PLAYERS, play.who)

    def correct_the_roller(self, play, **changes):
        who = self.other_player(play)
        self.retype(play, "Who rolls", PLAYERS[who], who=who, **changes)

    @when(correctable, weight=4)
    def correct_a_play(self, play):
        self.correct(play)
        self.settle(play)

    def settle(self, play):
        """A play that is not left waiting shows its result, whose offers may be taken there and then."""
        self.the_sheets_agree()
        if play.waiting and self.coin():
            self.pull_the_plug()
            self.the_sheets_agree()
        if play.waiting and self.chance.random() < 0.9:
            self.answer(play)
            self.the_sheets_agree()
        if not play.waiting and self.coin():
            self.follow_up(play)

    def answer(self, play):
        raise NotImplementedError

    def with_a_choice(self):
        return [play for play in self.standing(model.PlainDice) if play.signs]

    def choose_again(self, play):
        self.take_back(play, "", signs=dict(list(play.signs.items())[:-1]))

    @when(lambda self: self.with_a_choice(), weight=2)
    def take_back_a_choice(self, play):
        self.choose_again(play)

    def void(self, play):
        self.open_repairs(play)
        self.press("3 PUSH")
        play.void = True

    @when(standing, weight=3)
    def void_a_play(self, play):
        self.void(play)

    @when(lambda self: self.standing()[:1])
    def restart(self, _):
        self.pull_the_plug()

    def deal_with(self, play):
        """Nothing else may be done while a play waits for its answer."""
        if self.coin():
            self.void(play)
        else:
            self.correct(play)
            self.settle(play)


class Rustbelt(AnyGame):
    game, seating_keys, fixed = "rustbelt", "# 8 5", ("Tough",)
    scores = (
        (Line("Kitt", "attributes", "Tough"), 4),
        (Line("Kitt", "attributes", "Savvy"), 7),
        (Line("Bo", "attributes", "Tough"), 2),
    )
    KINDS = ("Blood", "Sweat")
    CHALLENGES = range(10, 21)

    @initialize()
    def begin_with_debts(self):
        """A short evening would seldom have two debts to pay in order."""
        for who, challenge in (("Kitt", 12), ("Bo", 15), ("Kitt", 15)):
            self.roll_a_check(who, challenge, die=3).pushed = True
            self.press("PUSH")

    def roll_a_check(self, who, challenge, die):
        tough = self.evening.sheets[Line(who, "attributes", "Tough")]
        self.roll_from_home(who, f"1 0 {digits(challenge)}", die)
        return self.evening.add(model.Check(who, tough, challenge, die))

    @when(AnyGame.players, weight=3)
    def make_a_check(self, who):
        self.settle(self.roll_a_check(who, self.chance.choice(self.CHALLENGES), self.chance.randint(1, 6)))

    def take_harm(self, who):
        play = model.TakenHarm(Line(who, "harm", self.chance.choice(self.KINDS)), self.chance.randint(1, 15))
        self.press(f"# 8 1 {self.seats()[who]}")
        self.pick(play.line.name)
        if (due := model.owed(self.evening.sheets, who)) and self.chance.random() < 0.25:
            play.amount, play.as_price, play.as_offered = due, True, True
        self.press("ROLL" if play.as_offered else f"{digits(play.amount)} ROLL")
        if self.evening.add(play).waiting:  # With no dice thrown, nothing is on record until it is answered.
            self.answer(play)

    @when(AnyGame.seats)
    def hurt_anyone(self, who):
        self.take_harm(who)

    @when(lambda self: [who for who in PLAYERS if model.owed(self.evening.sheets, who)], weight=3)
    def take_a_price_later(self, who):
        self.take_harm(who)

    @when(lambda self: [line for line in self.lines() if line.group == "harm"])
    def recover(self, line):
        play = self.evening.add(model.Recovery(line, self.chance.randint(1, 9)))
        self.press(f"# 8 2 {self.seats()[line.who]}")
        self.pick(line.name)
        self.press(f"{play.amount} ROLL")

    def answer(self, play):
        yes = self.chance.random() < 0.8
        self.press("PUSH" if yes else "GIVE")
        setattr(play, "pushed" if isinstance(play, model.Check) else "as_price", yes)

    def follow_ups(self, play, found):
        if isinstance(play, model.Check):
            is_unpaid = play.pushed and model.number(self.evening.sheets, play.debt) == play.shortfall
            return [self.take_the_price] if is_unpaid else []
        return super().follow_ups(play, found)

    def take_the_price(self, play):
        play.taken_as = self.chance.choice(self.KINDS)
        self.press("GIVE")
        self.pick(play.taken_as)

    def correct(self, play):
        """A choice whose terms have changed is asked again, and what followed from it is undone."""
        match play:
            case model.Check() if self.chance.random() < 0.25:
                tough = play.found[Line(self.other_player(play), "attributes", "Tough")]
                self.correct_the_roller(play, tough=tough, pushed=None, taken_as=None)
            case model.Check():
                challenge = self.another(self.CHALLENGES, play.challenge)
                self.retype(
                    play, "Challenge", digits(challenge), challenge=challenge, pushed=None, taken_as=None
                )
            case model.TakenHarm():
                amount = self.another(range(1, 16), play.amount)
                label = "Price owed" if play.as_offered else "Amount"
                self.retype(play, label, digits(amount), amount=amount, as_price=None, as_offered=False)
            case model.Recovery():
                amount = self.another(range(1, 10), play.amount)
                self.retype(play, "Amount", amount, amount=amount)
            case _:
                super().correct(play)

    def with_a_choice(self):
        checks = [play for play in self.standing(model.Check) if play.pushed is not None]
        harms = [
            play
            for play in self.standing(model.TakenHarm)
            if play.as_price is not None and not play.as_offered
        ]
        return [*checks, *harms, *super().with_a_choice()]

    def choose_again(self, play):
        match play:
            case model.Check(taken_as=None):
                self.take_back(play, "GIVE" if play.pushed else "PUSH", pushed=not play.pushed)
            case model.Check():
                self.take_back(play, "", taken_as=None)
                if self.coin():
                    play.taken_as = self.chance.choice(self.KINDS)
                    self.pick(play.taken_as)
            case model.TakenHarm():
                self.take_back(play, "GIVE" if play.as_price else "PUSH", as_price=not play.as_price)
            case _:
                super().choose_again(play)


class Vampire(AnyGame):
    game, seating_keys = "vampire", "# 7 5"
    scores = ((model.hunger_line("Kitt"), 1), (model.hunger_line("Bo"), 4))
    HIT, MISS = 7, 2
    # Hunger dice cannot be rolled again. With a miss at each end, one of those is an ordinary die.
    POOL = (MISS, HIT, HIT, HIT, MISS, HIT, MISS)
    DIFFICULTIES = range(1, 6)

    def lines(self):
        """The model does not know of marks that have no box, and only a hand can make those."""
        return [line for line in super().lines() if line.group != "marks" or line.name == "Hunger"]

    def hunger_to_type(self, who):
        on_the_sheet = model.number(self.evening.sheets, model.hunger_line(who))
        return on_the_sheet if self.chance.random() < 0.7 else self.chance.randint(0, 5)

    def pick_harm(self, who):
        harm = model.Harm(who, self.chance.choice(list(model.BOXES)), aggravated=self.chance.random() < 0.3)
        self.pick(f"{'Aggravated' if harm.aggravated else 'Superficial'} {harm.track}")
        return harm

    @when(AnyGame.players, weight=3)
    def roll_a_pool(self, who):
        difficulty = self.chance.choice(self.DIFFICULTIES)
        play = model.PoolRoll(who, self.hunger_to_type(who), self.POOL.count(self.HIT), difficulty)
        self.roll_from_home(who, f"{len(self.POOL)} {play.hunger} {difficulty}", *self.POOL)
        self.settle(self.evening.add(play))

    @when(AnyGame.players, weight=3)
    def rouse(self, who):
        play = self.evening.add(model.Rouse(who, self.hunger_to_type(who), self.chance.random() < 0.7))
        self.load_dice(self.MISS if play.failed else self.HIT)
        self.press(f"# 4 {PLAYERS[who]} {play.hunger} ROLL")

    @when(AnyGame.seats, weight=2)
    def wound(self, who):
        self.press(f"# 6 {self.seats()[who]}")
        play = self.evening.add(model.Wound(self.pick_harm(who), self.chance.randint(1, 9)))
        self.press(f"{play.amount} ROLL")

    def follow_ups(self, play, found):
        if not isinstance(play, model.PoolRoll) or play.dealt:
            return super().follow_ups(play, found)
        steps = [self.deal_damage] if play.margin >= 0 else []
        _, aggravated = model.mark_lines(play.who, "Willpower")
        has_willpower = model.number(found, aggravated) < model.BOXES["Willpower"]
        if has_willpower and not play.spent_willpower and not self.evening.is_overtaken(play):
            steps.append(self.spend_willpower)
        return steps

    def spend_willpower(self, play):
        face = self.chance.choice([self.HIT, self.MISS])
        self.load_dice(face)
        self.press(f"PUSH {self.MISS} ROLL")
        play.spent_willpower = True
        if face == self.HIT:
            play.successes += 1

    def deal_damage(self, play):
        who, seat = self.chance.choice(
            [each for each in self.seats(play.found).items() if each[0] != play.who]
        )
        play.weapon = self.chance.randint(0, 4)
        self.press(f"GIVE {seat} {play.weapon}")
        play.dealt = self.pick_harm(who)
        self.press("ROLL")

    def correct(self, play):
        match play:
            case model.PoolRoll():
                difficulty = self.another(self.DIFFICULTIES, play.difficulty)
                dealt = play.dealt if play.successes >= difficulty else None
                self.retype(play, "Difficulty", difficulty, difficulty=difficulty, dealt=dealt)
            case model.Rouse() if self.coin():
                hunger = self.another(range(6), play.hunger)
                self.retype(play, "Hunger", hunger, hunger=hunger)
            case model.Rouse():
                # A Hunger that came from the sheet follows the seat, and one that was typed stays.
                was, now = (
                    model.number(play.found, model.hunger_line(who))
                    for who in (play.who, self.other_player(play))
                )
                self.correct_the_roller(play, hunger=now if play.hunger == was else play.hunger)
            case model.Wound():
                amount = self.another(range(1, 10), play.amount)
                self.retype(play, "Damage", amount, amount=amount)
            case _:
                super().correct(play)

    def with_a_choice(self):
        return [*(play for play in self.standing(model.PoolRoll) if play.dealt), *super().with_a_choice()]

    def choose_again(self, play):
        if isinstance(play, model.PoolRoll):
            self.take_back(play, "", dealt=None)
        else:
            super().choose_again(play)


class AstroInferno(AnyGame):
    game, seating_keys = "astro inferno", "# 8"
    GOALS = range(10, 25)

    @when(AnyGame.players, weight=3)
    def act(self, who):
        play = model.AstroAction(who, self.chance.choice(self.GOALS), self.chance.randint(2, 12))
        self.roll_from_home(who, f"{digits(play.goal)} 0", play.die)
        self.settle(self.evening.add(play))

    @when(lambda self: [who for who in PLAYERS if model.plus_line(who) in self.evening.sheets])
    def spend_what_was_kept(self, who):
        self.press(f"# 4 {PLAYERS[who]} ROLL 2")
        self.evening.add(model.Booking(model.Add(model.plus_line(who), -1)))

    def follow_ups(self, play, found):
        if isinstance(play, model.AstroAction):
            held = model.number(self.evening.sheets, model.plus_line(play.who))
            return [self.spend] if 0 < play.earned - play.spent <= held else []
        return super().follow_ups(play, found)

    def spend(self, play):
        self.press("PUSH 2")
        play.spent += 1

    def correct(self, play):
        if isinstance(play, model.AstroAction) and self.coin():
            goal = self.another(self.GOALS, play.goal)
            earns_the_same = model.AstroAction(play.who, goal, play.die).earned == play.earned
            self.retype(play, "Goal", digits(goal), goal=goal, spent=play.spent if earns_the_same else 0)
        else:
            super().correct(play)

    def with_a_choice(self):
        return [*(play for play in self.standing(model.AstroAction) if play.spent), *super().with_a_choice()]

    def choose_again(self, play):
        if isinstance(play, model.AstroAction):
            self.take_back(play, "", spent=play.spent - 1)
        else:
            super().choose_again(play)


class Storypath(AnyGame):
    game, seating_keys = "storypath", "# 7"

    @when(AnyGame.players)
    def take_a_challenge(self, who):
        self.roll_from_home(who, "2 0 1", 8, 3)
        self.evening.add(model.Roll(who))

    @when(AnyGame.players, weight=2)
    def change_the_target(self, who):
        line = Line(who, "storypath", "Target")
        target = self.another((7, 8), model.number(self.evening.sheets, line))
        self.press(f"# 5 {target} {PLAYERS[who]} ROLL")
        self.evening.add(model.Booking(model.SetTo(line, target)))


class InfoWar(AnyGame):
    game, seating_keys, fixed = "infowar", "# 2", ("Hacking",)
    scores = (
        (Line("Kitt", "traits", "Hacking"), -2),
        (Line("Kitt", "traits", "Stealth"), 1),
        (Line("Bo", "traits", "Hacking"), 2),
    )

    @when(AnyGame.players)
    def act(self, who):
        self.roll_from_home(who, "1 0 0", 1, 3, 5, 5)
        self.evening.add(model.Roll(who))


class Dice(AnyGame):
    game, seating_keys = "dice", "# 3"

    @when(AnyGame.players, weight=3)
    def roll_from_the_home_screen(self, who):
        play = model.PlainDice(who, self.chance.randint(1, 8))
        self.roll_from_home(who, "1 8", play.die)
        self.settle(self.evening.add(play))


EVENINGS = {Rustbelt: 5, Vampire: 3, AstroInferno: 2, Storypath: 1, InfoWar: 1, Dice: 1}


@pytest.mark.parametrize("machine", EVENINGS, ids=lambda machine: machine.game)
def test_the_sheets_are_the_sum_of_their_edits(machine, caplog):
    # A failure gives its table file, dice and keys. To shrink it would only try other seeds, for minutes.
    effort = settings(
        max_examples=EVENINGS[machine] * EFFORT, stateful_step_count=STEPS, phases=[Phase.generate]
    )
    run_state_machine_as_test(seed(SEED)(lambda: machine()), settings=effort)
    # The box outlives its own bugs, and only logs them.
    assert not [record.exc_text for record in caplog.records if record.exc_info]
