"""What docs/check.html makes of whole records. test_verify_again.py has the tampering."""

import json
import re
import shutil
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.record.entry import canonical
from firmware_py.record.reader import FILE_NAME
from rules import catalogue
from tests.bench import long_record
from tests.browser.checker import Checker, each, is_too_wide, reads_left_to_right
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, table_of
from tests.firmware_py.test_verify import made_good

STORED = sorted((Path(__file__).parents[1] / "records").glob("*.sqlite"))


@pytest.mark.parametrize("record", STORED, ids=lambda path: path.stem)
def test_every_released_format(checker, save, tmp_path, record):
    shutil.copy(record, tmp_path / FILE_NAME)
    verdict = checker.agrees_on(save(exported(tmp_path, "jsonl")))
    assert verdict.report.startswith("Incomplete" if "gaps" in record.stem else "Sound")


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_in_both_copies(checker, save, sit, game):
    seat = played_at_random(sit, game, 8)
    for gm in False, True:
        assert checker.agrees_on(save(exported(seat.data, "jsonl", gm=gm))).sound


def test_what_a_save_leaves_on_a_stick_works_from_there(tab, tmp_path):
    script = "1 7 2 1 5 ROLL PUSH # 0 0 4"
    assert main(["sim", "--data", str(tmp_path / "data"), "--stick", str(tmp_path), "--keys", script]) == 0
    [page] = (tmp_path / "rollbox").rglob("check.html")
    assert Checker(tab, page).agrees_on(page.with_name("record.jsonl")).sound


def test_it_leads_with_the_latest_closing_slip_and_lists_the_rest(checker, save, sit):
    seat = sit().press((ROLL + END) * 12).restart()
    checker.agrees_on(save(exported(seat.data, "jsonl")))
    on_paper = [
        entry["lines"][-2][1] + entry["lines"][-1][1] for entry in seat.entries if entry["kind"] == "closing"
    ]
    assert len(on_paper) == 12
    assert re.findall("[0-9a-f]{64}", checker.status()) == on_paper[::-1]
    assert checker.status().startswith("Sound") and checker.tone() == "sound"
    assert not is_too_wide(checker.tab)


def test_a_record_that_has_lost_its_end_says_where_it_stops(checker, save, sit):
    entries = sit().press((ROLL + END) * 2).entries
    first = [entry for entry in entries if entry["evening"] == 1]
    status = checker.choose(save("\n".join(map(canonical, first)))).status()
    assert f"stops after slip #{first[-1]['n']:04d}, in evening 1. If the paper has later slips" in status
    status = checker.choose(save("\n".join(map(canonical, entries[:-1])))).status()
    assert "Evening 2 has no closing slip" in status and checker.tone() == "unsure"


def test_a_file_that_is_edited_and_chosen_again_gets_a_new_verdict(checker, save, sit):
    text = exported(sit().press(ROLL + END).data, "jsonl")
    assert checker.choose(save(text)).status().startswith("Sound")
    assert each(checker.tab, "input[type=file]", "value") == [""], "or a browser would not tell of the next"
    status = checker.choose(save(text.replace("CHECK", "CHEAT"))).status()
    assert "entry 2: " in status and "slip #0002, in evening 1" in status and checker.tone() == "bad"


def test_a_slips_number_shows_that_slip_already_checked(checker, save, sit):
    seat = sit().press("# 0 1 4 2 ROLL" + ROLL + " # 9 3 PUSH # 0 3 5 ROLL 5 7 1 0 0 ROLL 3 4 ROLL")
    checker.choose(save(text := exported(seat.data, "jsonl"))).status()
    roll, typed = (entry["slip"] for entry in seat.entries if entry["kind"] == "throw")
    [void] = (entry["slip"] for entry in seat.entries if entry["kind"] == "void")
    printed = [line for entry in seat.entries if entry["slip"] == roll for _, line in entry["lines"] if line]
    for number in roll, f"#{roll:04d}":
        slip, verdict = checker.look_up(number)
        assert slip.splitlines() == printed
        assert "Checked: 3 dice, with the cut 42" in verdict and f"voided on slip #{void:04d}" in verdict
    assert not is_too_wide(checker.tab)
    assert "Not proved: 2 dice typed in" in checker.look_up(typed)[1]
    for number, words in (0, "starts at slip #0001"), (999, "newer copy"), ("x", "only the slip's number"):
        slip, verdict = checker.look_up(number)
        assert not slip and words in verdict

    checker.look_up(roll)
    checker.choose(save(text.replace("CHECK", "CHEAT"))).status()
    assert checker.tone("#found-verdict") == "bad", "the slip on show is judged again"


def test_a_right_to_left_name_leaves_a_slips_sum_alone(checker, save, sit):
    seat = sit(3, 6, 2, table=table_of("שרה")).press("1 7 2 1 5 ROLL PUSH")
    checker.choose(save(exported(seat.data, "jsonl"))).status()
    checker.look_up(seat.entries[-1]["slip"])
    assert reads_left_to_right(checker.tab, "#found", "6 + 7 = 13")


@pytest.mark.parametrize("escaped", [True, False])
def test_values_that_javascript_and_python_treat_differently(checker, save, sit, escaped):
    entries = sit().press(ROLL).entries
    entries[-1]["data"] |= {
        "order": {"\uffff": 1, "\U0001f3b2": 2, "10": 3, "9": 4, "": 5, "__proto__": 6, "constructor": 7},
        "numbers": [2**53 + 1, -(10**30), 0, 1.5],
        "text": '\x7f\x00\b\u2028/\\"' + "\U0001f3b2é" * 100_000,  # Some letters straddle two chunks.
    }
    text = "\n".join(json.dumps(entry, ensure_ascii=escaped) for entry in made_good(entries))
    assert checker.agrees_on(save(text)).sound
    assert not checker.agrees_on(save(text.replace(str(2**53 + 1), str(2**53)))).sound


def test_an_entry_of_any_length_hashes_right(checker, save, sit):
    entries = sit().press(ROLL).entries
    entries += [{**entries[-1], "data": {"padding": "x" * length}} for length in range(130)]
    assert checker.agrees_on(save("\n".join(map(canonical, made_good(entries))))).sound


def test_markup_stays_text(checker, save, sit):
    markup = "<script>alert(1)</script><img src=x>"
    text = exported(sit(table=table_of(markup)).press(ROLL + END).data, "jsonl")
    assert checker.agrees_on(save(text, "<img src=x onerror=alert(1)>.jsonl")).sound
    assert "<script>" in checker.look_up(2)[0] and len(each(checker.tab, "script, img")) == 1
    assert not checker.agrees_on(save(text.replace('"n":2,', f'"n":"{markup}",'))).sound
    checker.slip(key=markup, die=markup, faces=markup, cut=markup, zero=markup)
    assert len(each(checker.tab, "script, img")) == 1


def test_the_wrong_file_is_told_from_a_forgery(checker, save, sit, tmp_path):
    seat = sit().press(ROLL)
    text = exported(seat.data, "jsonl")
    (tmp_path / "wide").write_text(text, encoding="utf-16")
    others = (exported(seat.data, "html"), exported(seat.data, "csv"), table_of("Kitt"), '{"a": 1}', "")
    for path in (
        *(save(other, str(n)) for n, other in enumerate(others)),
        seat.data / FILE_NAME,
        tmp_path / "wide",
    ):
        assert "choose record.jsonl" in checker.choose(path).status() and checker.tone() == "calm"
        assert not checker.jargon() and each(checker.tab, "#look-up", "hidden") == [True]
    assert "entry 1: " in checker.choose(save(text[1:])).status() and checker.tone() == "bad"


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    long_record.play(folder, 10_000)
    (folder / "long.jsonl").write_text(exported(folder, "jsonl", gm=True))
    return folder / "long.jsonl"


def test_ten_thousand_rolls_leave_it_free_to_answer(checker, save, long):
    checker.tab.goto(checker.tab.url)
    checker.tab.evaluate("""(function watch() {
        (window.drawn ??= new Set()).add(document.querySelector("progress").value);
        if (!document.querySelector("[role=status]").textContent) requestAnimationFrame(watch);
    })()""")
    assert "Rolls: 10000" in checker.agrees_on(long).report
    assert checker.tab.evaluate("drawn.size") > 20, "frames are drawn all through the check"
    assert "choose record.jsonl" in checker.choose(long).choose(save("{}")).status(), "the second file wins"
