from tests.cases.player import Unplayable


def _set_up(player, case):
    if case.get("target", 8) != 8:
        player.press("# 5").type(case["target"])
        player.press("ROLL")
    if case.get("tens") == "double":
        player.press("# 6 2")
    if player.finished:
        player.press("*")


def _enter(player, seat, roll):
    player.type(seat, roll["pool"], roll.get("enhancement", 0))
    player.dice += roll["dice"]


def challenge(player, case):
    _set_up(player, case)
    _enter(player, 1, case["roll"])
    player.type(case["difficulty"])
    for seat, helper in enumerate(case.get("helpers", []), 2):
        player.press("PUSH").type(seat % 10, helper["pool"])
        player.dice += helper["dice"]
    for level in case.get("complications", []):
        player.press("GIVE").type(level)
    player.press("ROLL")
    if player.asked_for_numbers:
        player.type(*case.get("buy", []))
        player.press("ROLL")
    return player.outcome("successes", "success", "botch", "left", "suffered")


def _two(player, case, menu, rolls):
    _set_up(player, case)
    player.press(f"# {menu}")
    for seat, roll in enumerate(rolls, 1):
        _enter(player, seat, roll)
    player.press("ROLL")


def clash(player, case):
    _two(player, case, 1, (case["attacker"], case["defender"]))
    return player.outcome("difficulty", "successes", "success", "left")


def race(player, case):
    _two(player, case, 2, case["rolls"])
    return player.outcome("successes", "winner", "left")


def mixed(player, case):
    _set_up(player, case)
    player.press("# 3").type(1)
    for task in case["tasks"]:
        player.type(task["pool"], task.get("enhancement", 0), task["difficulty"])
    player.dice += case["dice"]
    player.press("ROLL")
    prefer = case.get("prefer")
    if player.finished == bool(prefer):
        raise Unplayable("an answer is left over" if prefer else "an answer is missing: which task?")
    player.press(str(prefer or ""))
    return player.outcome("success")


PROCEDURES = {"challenge": challenge, "clash": clash, "race": race, "mixed": mixed}
