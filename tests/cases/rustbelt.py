from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from tests.cases.player import SEATS, Unplayable


def _seated(case):
    """Each side's rolls, with the seats that they take."""
    if sum(len(side["rolls"]) for side in case["sides"]) > len(SEATS):
        raise Unplayable("there are more rollers than seats")
    seats = map(int, SEATS)
    return [[(next(seats), roll) for roll in side["rolls"]] for side in case["sides"]]


def _enter(player, *sides):
    for side in sides:
        for place, (seat, roll) in enumerate(side):
            player.press("PUSH" if place else "")
            player.type(seat, roll.get("attribute", 0), len(roll["dice"]) - 1)
            player.dice += roll["dice"]


def _next(answers, kind, who):
    if not answers:
        raise Unplayable(f"an answer is missing for {who}")
    if type(answers[0]) is not kind:
        raise Unplayable(f"{answers[0]!r} does not answer the question put to {who}")
    return answers.pop(0)


def _play(player, case, *more):
    sides = _seated(case)
    says = {side[0][0]: list(each.get("says", [])) for side, each in zip(sides, case["sides"], strict=True)}
    back_down = list(case.get("back_down", []))
    player.press("ROLL")
    while not player.finished:
        page = player.page
        if isinstance(page, BidPage):
            seat, name = page.bidder
            bid = _next(says[seat], int, name)
            if not 0 <= bid <= 999:
                raise Unplayable(f"the box cannot take a bid of {bid}")
            player.press(f"{' '.join(str(bid))} ROLL")
        elif isinstance(page, ChoicePage) and page.choice.seat is None:
            player.press("GIVE" if _next(back_down, bool, "the table") else "PUSH")
        elif isinstance(page, ChoicePage):
            answer = _next(says[page.choice.seat], str, f"seat {page.choice.seat}")
            player.press({"give": "GIVE", "push": "PUSH"}[answer])
        else:
            player.type(case.get("extra", 0))
            player.press("ROLL")
    if back_down or any(says.values()):
        raise Unplayable("an answer is left over")
    outcome = player.outcome("outcomes", *more)
    by_seat = {each["seats"][0]: each for each in outcome.pop("outcomes")}
    names = ("performance", "goal", "price")
    return {"sides": [{name: by_seat[side[0][0]][name] for name in names} for side in sides], **outcome}


def contest(player, case):
    sides, main = _seated(case), ("check", "diametric", "orthogonal").index(case["procedure"])
    if interference := case.get("interference"):
        player.press(f"# 4 {main + 1} {('diametric', 'orthogonal').index(interference) + 1}")
        sides.insert(1, sides.pop())
    elif main:
        player.press(f"# {main}")
    if not main and len(sides) != 1 + bool(interference):
        raise Unplayable("a check has one side, and at most one interferer")
    _enter(player, *sides)
    if not main:
        player.type(case.get("challenge", 0))
    return _play(player, case)


def influence(player, case):
    _enter(player.press("# 5 1"), *_seated(case))
    return _play(player, case, "influence")


def package(player, case):
    [side] = _seated(case)
    _enter(player.press("# 6 1"), side)
    player.type(case.get("value", 0))
    return _play(player, case, "effect")


def obstacle(player, case):
    [side] = _seated(case)
    _enter(player.press("# 6 2"), side)
    return _play(player, case, "effect")


def magic(player, case):
    [side] = _seated(case)
    player.press(f"# 7 {('neutral', 'helps', 'hinders', 'runaway').index(case['stance']) + 1}")
    _enter(player, side)
    player.type(case.get("challenge", 0), case.get("down_payment", 0))
    if player.page.state.slot:  # The box asks for the Rust level when the Rust is going to roll.
        player.type(case.get("rust_level", 0))
        player.dice.append(case["rust_die"])
    return _play(player, case, "effect")


PROCEDURES = {
    "check": contest,
    "diametric": contest,
    "orthogonal": contest,
    "influence": influence,
    "package": package,
    "obstacle": obstacle,
    "magic": magic,
}
