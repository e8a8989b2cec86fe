def _roll(player, rolls):
    for seat, roll in enumerate(rolls, 1):
        player.type(seat, *(roll.get(name, 0) for name in ("trait", "modifier", "difficulty")))
        player.dice += roll["dice"]
    return player.press("ROLL")


def unopposed(player, case):
    return _roll(player, [case["roll"]]).outcome("level", "degree", "success", "critical")


def opposed(player, case):
    return _roll(player.press("# 1"), case["rolls"]).outcome("levels", "winner", "degree")


PROCEDURES = {"unopposed": unopposed, "opposed": opposed}
