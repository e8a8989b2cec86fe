"""docs/check.html is no surer of a record, or of one of its slips, than it has reason to be."""

import json
import re
import shutil
from pathlib import Path

import pytest

from firmware_py.record.entry import canonical, hash_of
from firmware_py.record.reader import FILE_NAME, copy_of
from tests.browser.checker import each, is_too_wide
from tests.firmware_py.test_export import END, ROLL, exported
from tests.firmware_py.test_verify import alter, made_good, nth, with_gaps

PUSHED = " 1 1 0 2 0 ROLL PUSH"
EVENING = " # 0 1 4 2 ROLL" + ROLL + PUSHED + ROLL + END


@pytest.fixture
def entries(sit):
    """Two closed evenings, each of a cut and three rolls."""
    return sit().press(EVENING * 2).entries


@pytest.fixture
def give(checker, save):
    def status_of(entries, end=""):
        checker.agrees_on(save("\n".join(map(canonical, entries)) + end))
        return checker.status()

    return status_of


def tones(checker, entries):
    """How each of their slips looks when it is looked up."""
    found = {}
    for number in sorted({entry["slip"] for entry in entries}):
        checker.look_up(number)
        found[number] = checker.tone("#found-verdict")
    return found


def green(checker, entries):
    return [number for number, tone in tones(checker, entries).items() if tone == "sound"]


def change_the_push(entries):
    choice = nth(entries, "choice")
    choice["lines"] = json.loads(canonical(choice["lines"]).replace("PUSH", "GIVE"))
    return choice


def test_an_honest_record_and_all_its_slips_are_green(checker, give, entries):
    assert give(entries).startswith("Sound") and checker.tone() == "sound"
    assert set(tones(checker, entries).values()) == {"sound"}


def test_the_changed_slip_is_red_and_is_shown_whole(checker, give, entries):
    choice = change_the_push(entries)
    assert choice["slip"] < choice["n"], "the slip's first lines are sound"
    assert f"on slip #{choice['slip']:04d}, in evening 1. That slip has been changed" in give(entries)
    text, verdict = checker.look_up(choice["slip"])
    assert checker.tone("#found-verdict") == "bad" and "checks out" not in verdict
    on_slip = (entry for entry in entries if entry["slip"] == choice["slip"])
    assert text.splitlines() == [line for entry in on_slip for _, line in entry["lines"] if line]
    assert not is_too_wide(checker.tab) and not checker.jargon()
    for number, tone in tones(checker, entries).items():
        assert tone == ("unsure" if number < choice["slip"] else "bad")


def test_a_slip_that_was_changed_and_hashed_again_is_red_though_the_next_one_fails(checker, give, entries):
    cut = nth(entries, "cut")
    cut["lines"].append(["plain", "Forged"])
    cut["hash"] = hash_of(cut)
    assert "Any of them may have been changed" in give(entries)
    assert set(tones(checker, entries).values()) == {"bad"}


def test_a_slip_that_has_lost_its_last_lines_is_red(checker, give, entries):
    choice = nth(entries, "choice")
    before = entries[: choice["n"] - 1]
    for left, end in ([entry for entry in entries if entry is not choice], ""), (before, '\n{"data":'):
        give(left, end)
        assert tones(checker, entries)[choice["slip"]] == "bad" and not green(checker, entries)


def test_a_gap_that_nothing_owns_up_to_leaves_no_slip_green(checker, give, entries):
    hidden = nth(entries, "throw", 1)["n"]
    give(with_gaps(entries, hidden)[:-1])
    assert tones(checker, entries)[hidden] == "bad" and not green(checker, entries)


def test_a_gap_leaves_in_doubt_what_is_before_it_and_the_keys_after_it(checker, give, entries):
    lost, after = nth(entries, "choice"), nth(entries, "throw", 2)
    status = give(with_gaps(entries, lost["n"]))
    assert f"ENTRIES LOST, with these numbers: {lost['n']}." in status
    assert "that 3 dice after it came from the sealed keys" in status
    assert "does not cover the whole" in status and "as the box printed" not in status
    assert "Not proved: that its key leads back" in checker.look_up(after["slip"])[1]
    assert green(checker, entries) == sorted(
        {entry["slip"] for entry in entries if entry["slip"] > after["slip"]}
    )


def test_a_record_that_lost_its_end_and_went_on_is_not_green(checker, give, sit, tmp_path):
    before = sit().press(EVENING * 6)  # The box sees the loss by its snapshot, which a short record lacks.
    kept = nth(before.entries, "closing")["n"]
    before.close()
    record = shutil.copytree(before.data, tmp_path / "box1") / FILE_NAME
    copy_of(record).unlink()
    alter(record, "DELETE FROM entry WHERE n > ?", kept)
    status = give(sit().press("* *" + EVENING).entries)
    assert status.startswith("Sound") and checker.tone() == "unsure"
    told = re.search(r"Slip (#\d+) tells of damage", status)[1]
    assert "numbers will be used again" in " ".join(checker.look_up(told)[0].split())


def test_slips_after_the_last_closing_slip_are_not_green(checker, give, entries):
    closing = nth(entries, "closing")["n"]
    assert "Not proved: the slips after that closing slip" in give(entries[:-1])
    assert checker.tone() == "unsure" and max(green(checker, entries)) == closing
    give(entries[: closing - 1])
    assert checker.tone() == "unsure" and not green(checker, entries)


def test_words_added_after_the_last_closing_slip_are_not_green(checker, give, entries):
    n = len(entries) + 1
    added = nth(entries, "choice") | {"n": n, "slip": n, "evening": 2}
    assert give(made_good([*entries, added])).startswith("Sound") and checker.tone() == "unsure"
    assert n not in green(checker, [added])


def test_a_number_that_no_slip_has_is_not_green(checker, give, entries):
    give(entries)
    choice = nth(entries, "choice")
    text, verdict = checker.look_up(choice["n"])
    assert not text and f"the slip before is #{choice['slip']:04d}" in verdict
    assert checker.tone("#found-verdict") == "unsure"


def test_a_record_without_its_first_evening(checker, give, entries):
    assert "Counts for evening 2, " in give([entry for entry in entries if entry["evening"] == 2])
    assert checker.tone() == "unsure" and "newer" not in checker.look_up(2)[1]


def test_a_rewritten_record_says_what_a_different_hash_means(give, entries):
    on_paper = entries[-1]["previous"]
    change_the_push(entries)
    status = give(made_good(entries))
    assert status.startswith("Sound in itself") and on_paper not in status
    assert "If it differs, or the paper has no such slip, this file was rewritten" in status


def test_the_counts_say_which_evenings_they_cover(give, entries):
    status = give(entries)
    assert f"Counts for evenings 1 to 2, from slip #0001 to #{len(entries):04d}\nRolls: 6\n" in status
    first = [entry for entry in entries if entry["evening"] == 1]
    status = give(first)
    assert f"Counts for evening 1, from slip #0001 to #{len(first):04d}\nRolls: 3\n" in status
    assert "If the paper has later slips, the file is an old copy or was cut short" in status


def test_the_closing_slip_is_drawn_as_the_paper_has_it(checker, give, entries):
    give(entries)
    heading, *_, count, first_half, second_half = (text for _, text in entries[-1]["lines"] if text)
    assert each(checker.tab, ".printed")[0].splitlines() == [heading, "...", count, first_half + second_half]
    lines_high = checker.tab.evaluate("""(() => {
        const range = new Range(), text = document.querySelector(".printed").firstChild;
        return [32, 33].map(letters => {
            range.setStart(text, text.length - 65);
            range.setEnd(text, text.length - 65 + letters);
            return range.getClientRects().length;
        });
    })()""")
    assert lines_high == [1, 2], "the hash breaks after 32 digits"


def test_no_doubt_stands_beside_green(checker, sit, give):
    entries = sit().press(ROLL + END).entries
    give(entries)
    checker.look_up(nth(entries, "throw")["slip"])
    bars = checker.tab.evaluate("""[...document.querySelectorAll(".sound > p")]
        .filter(line => line.textContent.startsWith("Not proved"))
        .map(line => [line, line.parentNode].map(each => getComputedStyle(each).borderLeft))""")
    assert len(bars) == 3, "the record and the slip have no cut, and the slip has yet to meet the paper"
    for own, verdicts in bars:
        assert own != verdicts and own.split()[0] == verdicts.split()[0]


def test_older_slips_are_green_only_once_a_closing_slip_covers_them(checker, give, sit, tmp_path):
    """Until then, a forger could change them and the opening that vouches for them, and no printed hash."""
    (tmp_path / "box0").mkdir()
    shutil.copy(Path(__file__).parents[1] / "records/planted-3.sqlite", tmp_path / "box0" / FILE_NAME)
    seat = sit().press(ROLL + END)
    entries = [json.loads(line) for line in exported(seat.data, "jsonl").splitlines()]
    older = entries[: max(entry["n"] for entry in entries if "withheld" in entry)]
    conversion = next(entry for entry in entries if "vouches" in entry["data"])
    assert "as the box printed" in give(entries) and green(checker, older)
    for end in conversion["n"], conversion["n"] - 1:
        status = give(entries[:end])
        assert re.search("[0-9a-f]{64}", status) and "as the box printed" not in status
        assert checker.tone() == "unsure" and not green(checker, older)
