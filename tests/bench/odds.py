"""Times the first call for a game's slowest odds: `python -m tests.bench.odds GAME ours|icepool`"""

import sys
import time

import icepool
from icepool import d6, d10, d20

from rules.astro_inferno import odds as astro_inferno
from rules.dice import odds as any_dice
from rules.dice.book import Target
from rules.dice.notation import parse
from rules.infowar import odds as infowar
from rules.infowar.book import Attempt
from rules.rustbelt.book.sides import Roller
from rules.rustbelt.odds import against_side
from rules.storypath import odds as storypath
from rules.storypath.book import Pool
from rules.vampire import odds as vampire

TEAMS = [tuple(Roller(seat, "", attribute, 9) for seat in range(5)) for attribute in (7, 6)]


def judge_rustbelt():
    gap = 5 @ (d10.highest(10) + 7) - 5 @ (d10.highest(10) + 6)
    return (
        gap.probability(">", 0),
        gap.probability("<", 0),
        gap.clip(0, None).mean(),
        gap.clip(None, 0).mean(),
    )


def judge_storypath():
    def pool(size, target):
        faces = [int(face >= target) for face in range(1, 10)]
        return size @ icepool.Die([*faces, 1 + icepool.Again], again_depth=3, again_end=0)

    gap = pool(30, 8) - pool(30, 7)
    return gap.probability(">", 0), gap.probability("<", 0)


def judge_vampire():
    def pool(size):
        counts = size @ d10.map(lambda face: icepool.Vector((int(face >= 6), int(face == 10))))
        return counts.map(lambda each: each[0] + each[1] // 2 * 2, star=False)

    gap = pool(30) - pool(29)
    return gap.probability(">=", 0), gap.probability("<", 0)


def judge_astro_inferno():
    return [d20.map(lambda die, top=top: die <= top).probability(True) for top in (15, 10)]


def judge_infowar():
    dice = 4 @ d6.map({1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 6: 1})
    winner = icepool.map(lambda a, b: (a >= 0 and a > b) - (b >= 0 and b > a), dice + 1, dice)
    return winner.probability(1), winner.probability(-1)


def judge_dice():
    return (14 @ icepool.d(22) + 13 @ icepool.d(22) + 13 @ icepool.d(22)).probability(">=", 460)


QUESTIONS = {
    "rustbelt": (
        lambda: [against_side(*teams, ties_win=False) for teams in (TEAMS, TEAMS[::-1])],
        judge_rustbelt,
    ),
    "storypath": (lambda: storypath.race(Pool(1, "", 30), Pool(2, "", 30, 7)), judge_storypath),
    "vampire": (lambda: vampire.conflict(30, 29, wins_ties=True), judge_vampire),
    "astro_inferno": (
        lambda: (
            astro_inferno.chance(15, lambda check: check.passed),
            astro_inferno.chance(15, lambda check: check.plus),
        ),
        judge_astro_inferno,
    ),
    "infowar": (lambda: infowar.opposed((Attempt(1, "", 1, 0, 0), Attempt(2, "", 0, 0, 0))), judge_infowar),
    # A search over the largest rolls that have odds found none slower than three long sums.
    "dice": (lambda: any_dice.chance(parse("14d22+13d22+13d22"), Target(460)), judge_dice),
}

if __name__ == "__main__":
    question = QUESTIONS[sys.argv[1]][sys.argv[2] == "icepool"]
    began = time.perf_counter()
    question()
    print(time.perf_counter() - began)
