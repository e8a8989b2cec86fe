"""Putting things right, real dice and reprints."""

import pytest

from firmware_py.dice import dealer, scheme
from tests.campaign.table import goals, latest, price, sheet

CHECK = "1 7 2 1 5 ROLL"
THREE_SIDES = "# 2 1 5 0 2 5 0 3 5 0 ROLL"
DEADLOCK = "# 1 1 5 0 2 5 0 ROLL PUSH PUSH"


def test_correcting_a_number_keeps_the_dice_and_asks_again_at_the_new_price(sit):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH # 9 1 2 2 0 ROLL")
    assert "CORRECTED\nChallenge 15\nis now Challenge 20." in box.slip.replace("15 is", "15\nis")
    assert latest(box, "check") == {"seat": 1, "performance": 13, "challenge": 20}
    assert box.page.choice.seat == 1
    assert price(box) == 0
    assert price(box.press("PUSH")) == 7
    assert len(box.facts("throw")) == 1


def test_a_correction_can_make_the_question_needless(sit):
    box = sit(3, 6, 2).press(f"{CHECK} # 9 1 1 9 ROLL")
    assert box.facts("check")[-1] == {"seat": 1, "performance": 15, "challenge": 15}
    assert goals(box) == [(True, 0)]
    assert "Attribute 9" in box.press("1").screen


def test_plain_numbers_keep_the_first_keys_of_a_correction(sit):
    box = sit(3, 6, 2).press(f"{CHECK} # 9 1")
    assert box.screen.splitlines()[1:][:2] == ["1 Seat 1 Attribute 7", "2 Challenge 15"]
    assert "PUSH" not in box.press("2").hints, "no ally can be added now"
    assert not box.press("1 5 ROLL").facts("correction"), "nothing changed"


def test_an_attribute_is_corrected_by_name(sit):
    table = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4, savvy = 7 }'
    box = sit(3, table=table).press("1 1 0 1 5 ROLL # 9 1 1 2 ROLL")
    assert box.facts("correction") == [{"was": "Kitt Tough 4", "now": "Savvy 7", "new_terms": False}]
    assert latest(box, "check")["performance"] == 3 + 7


def test_a_correction_keeps_the_answers_that_it_does_not_touch(sit):
    box = sit(9, 7, 5).press(f"{THREE_SIDES} PUSH PUSH # 9 1 3 6 ROLL")
    assert box.page.choice.seat == 3
    assert (price(box.press("PUSH"), 2), price(box, 3)) == (2, 4)


def test_revealed_bids_stand_through_a_correction_that_cannot_undo_them(sit):
    box = sit(9, 6).press(f"{DEADLOCK} 4 ROLL 9 ROLL # 9 1 1 6 ROLL")
    assert box.screen.startswith("Do all agree?"), "seat 2 Pushed for 3, and it would now be 4"
    assert price(box.press("GIVE"), 2) == 3 + 5
    assert "made on\nthe old terms" in box.press("1 6 ROLL PUSH").slip
    assert price(box, 2) == 4 + 5
    assert "Void it instead" in box.press("# 9 1 1 1 ROLL").screen
    assert len(box.facts("correction")) == 1
    assert "VOID" in box.press("# 9 3 PUSH").slip


def test_a_choice_is_asked_again_and_only_another_answer_is_a_take_back(sit):
    box = sit(3, 6, 2).press(f"{CHECK} 6 PUSH")
    entries, result = box.entries, box.screen
    assert box.press("# 9 2 PUSH").screen == result and box.entries == entries
    assert box.press("*").page.home and box.entries == entries
    assert box.press("# 9 2 *").page.home and box.entries == entries, "it never goes past the roll"
    assert price(box.press("# 9 2").restart()) == 2 and not box.facts("take back")
    assert price(box.press("# 9 2 GIVE")) == 0 and len(box.facts("take back")) == 1
    assert "TAKEN BACK:\nPUSH" in box.slip
    assert [each["choice"] for each in box.facts("choice")] == ["push", "give"]
    assert goals(box) == [(False, 0)]


def test_choices_are_taken_back_from_the_menu_with_the_latest_first(sit):
    box = sit(9, 7, 5).press(f"{THREE_SIDES} PUSH PUSH")
    assert box.press("*").page.home
    assert box.press("# 9 2").page.choice.seat == 3
    assert box.press("# 9 2").page.choice.seat == 2
    assert "Take back" not in box.press("# 9").screen
    assert box.press("* * GIVE").page.choice.seat == 3 and box.facts("take back") == [{"seat": 2}]


def test_a_split_can_be_changed_or_taken_back(sit):
    box = sit(4, 6).press("1 7 0 PUSH 2 5 0 3 0 ROLL PUSH GIVE PUSH 3 ROLL")
    assert (price(box), price(box, 2)) == (5, 3)
    box.press("# 9 2 GIVE PUSH 2 ROLL")
    assert (price(box), price(box, 2)) == (6, 2)
    assert (price(box.press("# 9 2")), price(box, 2)) == (8, 0)


def test_nothing_goes_back_past_a_sealed_bid_or_a_reveal(sit):
    box = sit(9, 6).press(f"{DEADLOCK} # 9")
    assert "Take back" in box.screen
    assert box.press("* * 4 ROLL * * # 9").screen.splitlines()[1:3] == ["3 Void it", "5 Bid again"]
    assert "Take back" not in box.press("* * 9 ROLL * # 9").screen
    assert not box.facts("take back")


def test_a_void_needs_confirming_prints_the_dice_and_is_counted(sit):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH # 9 3 ROLL GIVE")
    assert not box.facts("void")
    assert {"VOID", "3 6 2"} <= {line.removesuffix(" d10") for line in box.press("3 PUSH").slip.splitlines()}
    assert price(box) == 0
    assert "no roll to put right" in box.press("# 9").screen
    assert latest(box.press("* 0 6 PUSH"), "closing")["voids"] == {"1": 1}
    assert "Voids with seat 1 1" in box.slip


def test_a_booking_can_be_voided_without_counting_against_a_seat(sit):
    box = sit().press("# 8 1 1 1 5 ROLL # 9 3 PUSH")
    assert box.facts("booking")[0]["amount"] == 5 and sheet(box, 1) == ("Seat 1", 0)
    assert box.facts("void")[0]["seats"] == []


def test_the_last_slip_is_reprinted_as_a_copy(sit):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH")
    slip = box.slip
    assert box.press("# 0 2 ROLL # 0 2 ROLL").paper.count(f"COPY\n{slip}") == 2


def test_any_slip_or_all_from_it_are_reprinted_by_number(sit):
    box = sit(9, 9, 9).press("1 7 0 1 5 ROLL 2 7 0 1 5 ROLL 3 7 0 1 5 ROLL")
    assert box.press("# 0 2 6 ROLL").paper.count("COPY") == 1
    assert box.slip.startswith("#0005 CHECK")
    assert box.press("# 0 2 PUSH 5 ROLL").paper.count("COPY\n#0005") == 2
    assert "COPY\n#0008" in box.paper


def test_real_dice_are_typed_and_the_slip_says_so(sit):
    box = sit().press("# 0 3 1 ROLL 1 7 2 1 5 ROLL 3 0 ROLL")
    assert not box.facts("throw"), "a die is missing"
    assert "3 [10] 2\n(real dice, typed in)\nSeat 1 10 + 7 = 17" in box.press("2 ROLL").slip
    [throw] = [entry for entry in box.entries if "faces" in entry]
    assert (throw["faces"], throw["typed"], "key" in throw) == ([3, 10, 2], "real", False)


def test_star_goes_back_from_real_dice_to_the_numbers_as_typed(sit):
    assert "Attribute 7, Advantage 2, Challenge 15" in sit().press(f"# 0 3 1 ROLL {CHECK} 3 * *").screen


def test_real_dice_meet_the_boxs_in_one_conflict(sit):
    box = sit(4).press("# 0 3 2 ROLL # 1 1 5 0 2 5 1 ROLL 9 8 ROLL")
    assert [entry["faces"] for entry in box.entries if "faces" in entry] == [[9, 8], [4]]
    assert latest(box, "standings")["standings"] == [
        {"seat": 1, "performance": 9},
        {"seat": 2, "performance": 14},
    ]
    question = box.page.choice
    assert box.restart().page.choice == question and question.seat == 1
    assert (price(box.press("PUSH GIVE")), price(box, 2)) == (5, 0)


@pytest.mark.parametrize(
    ("game", "keys", "faces"),
    [
        ("storypath", "1 2 0 1 ROLL 0 4 0 8", [10, 4, 10, 8]),
        ("vampire", "1 3 1 1 ROLL 6 7 1", [6, 7, 1]),
        ("vampire", "1 2 5 1 ROLL 6 7", [6, 7]),
        ("astro inferno", "1 ROLL 2 1 0", [20]),
        ("infowar", "1 ROLL ROLL 1 7 2 0 6", [1, 2, 3, 6]),
    ],
)
def test_every_game_takes_real_dice_and_refuses_faces_that_they_lack(sit, game, keys, faces):
    box = sit(table=f'game = "{game}"').press(f"# 0 3 1 ROLL {keys} ROLL")
    assert [entry["faces"] for entry in box.entries if "faces" in entry] == [faces]
    assert box.facts("outcome")


@pytest.mark.parametrize(
    ("game", "keys", "dice", "field", "expected"),
    [
        ("storypath", "1 4 0 3 ROLL # 9 1 2 1", (8, 1, 1, 1), "success", True),
        ("vampire", "1 4 0 3 ROLL PUSH 1 ROLL # 9 1 2 2", (8, 1, 1, 1, 9), "result", "win"),
        ("astro inferno", "1 5 0 ROLL # 9 1 2 PUSH 3", (8,), "result", "success"),
        ("infowar", "1 ROLL ROLL # 9 1 1 GIVE 2", (3, 3, 3, 3), "level", -2),
    ],
)
def test_every_game_takes_corrections(sit, game, keys, dice, field, expected):
    box = sit(*dice, table=f'game = "{game}"').press(f"{keys} ROLL")
    assert len(box.facts("correction")) == 1
    assert box.facts("outcome")[-1][field] == expected


def test_a_cut_goes_into_later_rolls_until_the_next_commitment(sit):
    box = sit().press("1 7 0 0 0 ROLL # 0 1 0 4 9 * 2 ROLL 1 ROLL").restart().press("1 ROLL")
    throws = [entry for entry in box.entries if "faces" in entry]
    assert [(each["position"], each["cut"]) for each in throws] == [(1, ""), (2, "042"), (1, "")]
    assert throws[1]["faces"] == [next(scheme.faces(bytes.fromhex(throws[1]["key"]), "042", 10))]


def test_a_spent_chain_is_followed_by_a_new_commitment(sit, monkeypatch):
    monkeypatch.setattr(scheme, "CHAIN_LENGTH", dealer.RESERVE + 3)
    box = sit().press("1 7 0 0 0 ROLL" + " 1 ROLL" * 5)
    assert [entry["position"] for entry in box.entries if "faces" in entry] == [1, 2, 3, 4, 1, 2]
    assert [each["cause"] for each in box.facts("opening")] == ["evening", "spent"]


def test_the_closing_slip_has_the_count_the_last_hash_and_the_faces(sit):
    box = sit().press("1 7 9 0 0 ROLL 1 ROLL # 0 6 PUSH")
    *_, last, closing = box.entries
    assert box.slip.endswith(f"Entries {last['n']}, last hash:\n{last['hash'][:32]}\n{last['hash'][32:]}")
    faces = [face for entry in box.entries for face in entry.get("faces", ())]
    assert closing["data"]["tally"] == {"10": [faces.count(face) for face in range(1, 11)]}
    assert f"10x{faces.count(10)}" in box.slip
    assert len(box.press("ROLL PUSH # 0 2 ROLL").facts("opening")) == 1, (
        "the next evening waits for someone to play"
    )
    assert latest(box.press("1"), "opening")["cause"] == "evening" and box.entries[-1]["evening"] == 2
    assert "evening 2" in box.slip


def test_a_result_that_offers_something_can_be_gone_back_to(sit):
    box = sit(2, 2, 2, 2, 9, table='game = "vampire"').press("1 4 0 1 ROLL 3 # 9 4")
    assert latest(box.press("PUSH 2 ROLL"), "outcome") == {"result": "win", "successes": 1}
    assert "PUSH" not in box.press("# 9 4").hints, "the re-roll has been had"
