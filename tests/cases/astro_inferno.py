def _check(player, case):
    player.type(1, case["goal"], case.get("modifier", 0))
    player.dice.append(case["die"])
    return player.press("ROLL")


def action(player, case):
    """The cases' actions are all in a verse."""
    return _check(player.press("# 2 1 ROLL ROLL *"), case).outcome("result", "plus", "triggered")


def defense(player, case):
    return _check(player.press("# 1"), case).outcome("result", "plus", "harm")


PROCEDURES = {"action": action, "defense": defense}
