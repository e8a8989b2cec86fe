"""Two whole fights, each worked out here from the game's rules and then played at the box.

A calculation gives the keys, the dice and the final sheets before any box exists. The box's sheets are then
read from the table file that it saves, so nothing here comes from the code that it checks.
"""

import random
import tomllib
from collections import Counter
from typing import NamedTuple

import pytest

SEEDS = range(5)


class Script:
    """Keys and the dice that they throw, in stretches that each end with a restart."""

    def __init__(self, seed):
        self.chance, self.stretches = random.Random(seed), [([], [])]

    def press(self, keys):
        self.stretches[-1][0].append(keys)

    def throw(self, sides):
        self.stretches[-1][1].append(face := self.chance.randint(1, sides))
        return face

    def restart(self):
        self.stretches.append(([], []))

    def played(self, sit, stick, table):
        """The box, and every sheet of the file that it saves, under its name."""
        stick.mkdir()
        box = sit(table=table, stick=stick)
        for keys, dice in self.stretches:
            box.restart(dice).press(" ".join(keys))
        thrown = [
            face for entry in box.entries if entry["kind"] == "throw" for face in _faces(entry["faces"])
        ]
        assert thrown == [face for _, dice in self.stretches for face in dice]
        box.press("# 0 0 4")
        [file] = stick.glob("rollbox/*/table.toml")
        saved = tomllib.loads(file.read_text("utf-8-sig"))
        return box, {each["name"]: each for each in saved["character"] + saved["npc"]}


def _faces(hands):
    return [face for hand in hands for face in (hand if isinstance(hand, list) else [hand])]


class Gun(NamedTuple):
    name: str
    seat: int
    tough: int
    weapon: str  # This is as the table file has it, and the next two are what it comes to.
    kind: str
    damage: int


KITT, ZOE = Gun("Kitt", 1, 4, "12", "blood", 12), Gun("Zoe", 2, 6, '"10 + tough"', "blood", 16)
MO, DOT = Gun("Mo", 3, 2, '"6 sweat"', "sweat", 6), Gun("Dot", 4, 1, "9", "blood", 9)
FOREMAN, THUG = Gun("Foreman", 9, 7, '"8 + tough"', "blood", 15), Gun("Thug", 8, 5, "7", "blood", 7)
THUG_2 = THUG._replace(name="Thug 2", seat=7)
PAIRINGS = (((KITT,), (THUG,)), ((ZOE,), (FOREMAN,)), ((MO, DOT), (THUG_2,)))
MOST_PRICE = 4  # Whoever is behind Pushes for this much, and otherwise Gives.
GUNFIGHT = "".join(
    (f"[[character]]\nseat = {each.seat}\n" if each.seat < 5 else "[[npc]]\n")
    + f'name = "{each.name}"\nattributes = {{ tough = {each.tough} }}\nweapons = {{ gun = {each.weapon} }}\n'
    for each in (KITT, ZOE, MO, DOT, FOREMAN, THUG)
)


def exchange(script, sides):
    """One orthogonal conflict. Each Price is taken as Tears, and each winner hits the other side's first.

    It returns what was lost, by name and kind.
    """
    lost = Counter()
    performances = [sum(script.throw(10) + each.tough for each in side) for side in sides]
    shortfall, behind = abs(performances[0] - performances[1]), performances[1] < performances[0]
    winners = [0, 1]
    if shortfall > MOST_PRICE:
        script.press("GIVE")
        winners.remove(behind)
    elif shortfall:
        script.press("PUSH GIVE GIVE 3" if sides[behind][1:] else "PUSH GIVE 3")
        lost.update({(sides[behind][0].name, kind): shortfall for kind in ("tears", "paid")})
    script.press("PUSH")
    for winner in winners:
        foes = sides[1 - winner]
        for hitter in sides[winner]:
            lost[foes[0].name, hitter.kind] += hitter.damage
            if foes[1:]:
                script.press(str(foes[0].seat))
    script.press("ROLL")
    return lost


def gunfight(script):
    """The power is cut in the second round, and after that round an exchange of the first is voided."""
    script.press("# 8 5 1 ROLL # 8 5 2 PUSH ROLL")
    exchanges = []
    for sides in PAIRINGS:
        typed = (" PUSH ".join(f"{each.seat} 1 0" for each in side) for side in sides)
        script.press(f"# 2 {' '.join(typed)} ROLL")
        exchanges.append(exchange(script, sides))
    for number, sides in enumerate(PAIRINGS * 2):
        if number == 1:
            script.restart()
            script.press("# 3")
        if number == len(PAIRINGS):
            script.press("# 9 7 4 3 PUSH # 3")
            del exchanges[-4]
        script.press("ROLL ROLL")
        exchanges.append(exchange(script, sides))
    return sum(exchanges, Counter())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gunfight_of_four_against_three(sit, tmp_path, seed):
    expected = gunfight(script := Script(seed))
    box, sheets = script.played(sit, tmp_path / "stick", GUNFIGHT)
    found = {
        (name, kind): amount
        for name, sheet in sheets.items()
        for kind, amount in (sheet.get("harm", {}) | sheet.get("price", {})).items()
        if amount and kind != "tonight"
    }
    assert found == expected
    assert box.facts("void") and box.press("# 3").screen.startswith("Again: which? round 4")


class Fighter(NamedTuple):
    name: str
    seat: int
    hp: int
    ac: int
    initiative: int
    to_hit: int
    die: int
    bonus: int


ASH, BO = Fighter("Ash", 1, 60, 14, 2, 5, 8, 3), Fighter("Bo", 2, 70, 15, 0, 6, 12, 2)
CY, GOBLIN = Fighter("Cy", 3, 50, 11, 3, 4, 6, 1), Fighter("Goblin", 9, 11, 13, 1, 4, 6, 2)
GOBLINS = (*(GOBLIN._replace(name=f"Goblin {n}", seat=10 - n) for n in (4, 3, 2)), GOBLIN)
D20_FIGHT = 'game = "dice"\n' + "".join(
    ("[[npc]]\n" if each is GOBLIN else f"[[character]]\nseat = {each.seat}\n")
    + f'name = "{each.name}"\ncounters = {{ hp = {each.hp}, ac = {each.ac} }}\n'
    + f'rolls.initiative = "1d20+{each.initiative}"\n'
    + f'rolls.attack = {{ dice = "1d20+{each.to_hit}", against = "ac", '
    + f'damage = "1d{each.die}+{each.bonus}" }}\n'
    for each in (ASH, BO, CY, GOBLIN)
)


class Attack(NamedTuple):
    attacker: Fighter
    foe: Fighter
    damage: int


def hit_points(fighter, attacks):
    return max(0, fighter.hp - sum(each.damage for each in attacks if each.foe == fighter))


def attack(script, attacker, foe):
    """The keys never name the attacker, so the box has to know who is next."""
    script.press(f"ROLL 2 {foe.seat} ROLL")
    face = script.throw(20)
    if face == 1 or (face < 20 and face + attacker.to_hit < foe.ac):
        return Attack(attacker, foe, 0)
    script.press("PUSH 1" if face == 20 else "PUSH")
    dice = [script.throw(attacker.die) for _ in range(2 if face == 20 else 1)]
    return Attack(attacker, foe, sum(dice) + attacker.bonus)


def put_right(script, attacks, place):
    """A goblin's hit was really on Cy, whose armour is the worst. After that, the power is cut."""
    script.press(f"# 9 7 {len(attacks) - place} 1 4 {CY.seat} ROLL")
    attacks[place] = attacks[place]._replace(foe=CY)
    script.restart()
    script.press("*")


def d20_fight(script):
    """It goes on until the goblins are down. The repair comes two turns after their first hit."""
    script.press("# 3 1 PUSH PUSH PUSH ROLL * PUSH ROLL 1 ROLL ROLL")
    totals = {each: script.throw(20) + each.initiative for each in (ASH, BO, CY, *GOBLINS)}
    attacks = []
    while True:
        for fighter in sorted(totals, key=lambda each: -totals[each]):
            if not (standing := [each for each in GOBLINS if hit_points(each, attacks)]):
                return attacks
            if not hit_points(fighter, attacks):
                continue
            foe = script.chance.choice((ASH, BO) if fighter in GOBLINS else standing[:2])
            attacks.append(attack(script, fighter, foe))
            hits = [place for place, each in enumerate(attacks) if each.attacker in GOBLINS and each.damage]
            if hits and hits[0] == len(attacks) - 3:
                put_right(script, attacks, hits[0])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_d20_fight_with_four_goblins(sit, tmp_path, seed):
    attacks = d20_fight(script := Script(seed))
    box, sheets = script.played(sit, tmp_path / "stick", D20_FIGHT)
    found = {name: sheet["counters"]["hp"] for name, sheet in sheets.items()}
    assert found == {each.name: hit_points(each, attacks) for each in (ASH, BO, CY, *GOBLINS)}
    assert len(script.stretches) == 2 and found["Cy"] < CY.hp, "it had its repair and its restart"
    assert box.press("# 4 5 ROLL").slip.count("is dead") == len(GOBLINS)
