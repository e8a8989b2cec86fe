"""Putting a Rustbelt roll right, with its dice standing and its ledger following."""

SHORT_BY_2 = "1 7 1 1 5 ROLL"


def sheet(box, seat):
    return box.press(f"# 8 3 {seat} ROLL").slip


def correct(box, what, keys):
    [line] = [line for line in box.press("# 9 1").screen.splitlines() if what in line]
    return box.press(f"{line[0]} {keys} ROLL")


def test_a_forgotten_advantage_adds_a_die(sit):
    box = correct(sit(3, 6, 9).press(SHORT_BY_2), "Advantage 1", "2")
    assert box.screen.startswith("GOAL WON\n3 6 [9]")


def test_an_advantage_too_many_takes_away_the_last_die(sit):
    box = correct(sit(3, 6).press(SHORT_BY_2), "Advantage 1", "0")
    assert box.screen.startswith("Seat 1 short by 5\n[3]")


def test_one_sides_forgotten_advantage_leaves_the_others_dice(sit):
    box = correct(sit(2, 6, 1, 8).press("# 1 1 5 0 2 5 1 ROLL"), "Advantage 0", "1")
    assert box.screen.startswith("Seat 2 behind by 2\nSeat 2 [6] 1 +5=11\nSeat 1 2 [8] +5=13")


def test_a_wrong_seats_price_moves_to_the_right_one(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH GIVE 1"), "Who rolls", "2").press("PUSH")
    assert sheet(box, 1).endswith("Price paid 0")
    assert sheet(box, 2).endswith("Price paid 2, tonight 2\nPrice owed 2")


def test_a_booking_pays_off_only_what_a_corrected_roll_leaves_owed(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH # 8 1 1 1 2 ROLL PUSH"), "Challenge", "1 4").press(
        "PUSH"
    )
    assert "1 as Price, 1 as damage" in box.paper
    assert sheet(box, 1).endswith("Price paid 1, tonight 1\nBlood 2")


def test_a_booking_of_all_that_was_owed_follows_the_corrected_price(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH # 8 1 1 1 ROLL"), "Challenge", "1 4").press("PUSH")
    assert sheet(box, 1).endswith("Price paid 1, tonight 1\nBlood 1")
