from tests.cases.player import Unplayable


def _enter(player, seat, roll):
    player.type(seat, roll["pool"], roll.get("hunger", 0))
    player.dice += roll.get("dice", []) + roll.get("hunger_dice", [])


def _reroll(player, roll, seat):
    """The box picks dice by their faces, and the case by their places."""
    if pairs := roll.get("reroll"):
        if len({place for place, _ in pairs}) < len(pairs) or min(place for place, _ in pairs) < 1:
            raise Unplayable("the dice to re-roll are not different dice of the pool")
        player.dice += [face for _, face in pairs]
        player.press("PUSH")
        player.press("" if player.asked_for_numbers else str(seat))
        player.type(*(roll["dice"][place - 1] for place, _ in pairs))
        player.press("ROLL")


def simple_test(player, case):
    _enter(player, 1, case["roll"])
    player.type(case.get("difficulty", 0))
    _reroll(player.press("ROLL"), case["roll"], 1)
    return player.outcome("successes", "result")


def conflict(player, case):
    player.press("# 2" if case.get("two_sided") else "# 1")
    for seat, roll in enumerate(case["rolls"], 1):
        _enter(player, seat, roll)
        if seat == 1 or case.get("two_sided"):
            player.type(roll.get("weapon", 0), 2 if roll.get("aggravated") else 1)
    player.press("ROLL")
    for seat, roll in enumerate(case["rolls"], 1):
        _reroll(player, roll, seat)
    return player.outcome("successes", "taken")


def rouse(player, case):
    player.press("# 4").type(1, case.get("hunger", 0), len(case["dice"]))
    player.dice += case["dice"]
    return player.press("ROLL").outcome("hunger")


def damage(player, case):
    player.press("# 7 1").type(1, case["boxes"], *case.get("marked") or (0, 0))
    player.press("ROLL # 6").type(1, 2 if case.get("aggravated") else 1, case.get("amount", 0))
    return player.press("ROLL").outcome("marked", "impaired")


PROCEDURES = {"test": simple_test, "conflict": conflict, "rouse": rouse, "damage": damage}
