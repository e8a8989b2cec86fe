"""What docs/check.html makes of whole records. test_verify_again.py has the tampering."""

import json
import shutil
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.record.entry import canonical
from firmware_py.record.reader import FILE_NAME
from rules import catalogue
from tests.bench import long_record
from tests.browser.checker import Checker, is_too_wide
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, table_of
from tests.firmware_py.test_verify import made_good

STORED = sorted((Path(__file__).parents[1] / "records").glob("*.sqlite"))


@pytest.fixture
def save(tmp_path):
    def write(text, name="record.jsonl"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("record", STORED, ids=lambda path: path.stem)
def test_every_released_format(checker, save, tmp_path, record):
    shutil.copy(record, tmp_path / FILE_NAME)
    assert checker.agrees_on(save(exported(tmp_path, "jsonl"))).sound


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game(checker, save, sit, game):
    seat = played_at_random(sit, game, 15)
    assert checker.agrees_on(save(exported(seat.data, "jsonl"))).sound


def test_what_a_save_leaves_on_a_stick_works_from_there(tab, tmp_path):
    script = "1 7 2 1 5 ROLL PUSH # 0 0 4"
    assert main(["sim", "--data", str(tmp_path / "data"), "--stick", str(tmp_path), "--keys", script]) == 0
    [saved] = (tmp_path / "rollbox").iterdir()
    assert Checker(tab, saved / "check.html").agrees_on(saved / "record.jsonl").sound


def test_it_shows_every_closing_hash_as_the_paper_does(checker, save, sit):
    seat = sit().press((ROLL + END) * 12)
    checker.agrees_on(save(exported(seat.data, "jsonl")))
    closings = [entry for entry in seat.entries if entry["kind"] == "closing"]
    assert len(closings) == 12
    for entry in closings:
        on_paper = entry["lines"][-2][1] + entry["lines"][-1][1]
        assert (
            f"Evening {entry['evening']}: entries {entry['n'] - 1}, last hash {on_paper}" in checker.status()
        )
    assert not is_too_wide(checker.tab)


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
    assert not checker.agrees_on(save(text.replace('"n":2,', f'"n":"{markup}",'))).sound
    checker.slip(key=markup, die=markup, faces=markup, cut=markup, zero=markup)
    assert checker.tab.locator("script, img").count() == 1


def test_the_wrong_file_from_the_stick_is_told_from_a_forgery(checker, save, sit):
    seat = sit().press(ROLL)
    for path in save(exported(seat.data, "html")), seat.data / FILE_NAME:
        checker.choose(path)
        assert "Give an export in the jsonl format" in checker.status()


def test_ten_thousand_rolls_leave_it_free_to_answer(checker, save, tmp_path):
    long_record.play(tmp_path / "long", 10_000)
    long = save(exported(tmp_path / "long", "jsonl"), "long.jsonl")
    checker.tab.reload()
    checker.tab.evaluate("""() => {
        window.drawn = new Set();
        (function watch() {
            drawn.add(document.querySelector("progress").value);
            if (!document.querySelector("[role=status]").textContent) requestAnimationFrame(watch);
        })();
    }""")
    assert "Rolls: 10000" in checker.agrees_on(long).report
    assert checker.tab.evaluate("drawn.size") > 20, "frames are drawn all through the check"

    checker.choose(long)
    checker.tab.set_input_files("input[type=file]", save("{}"))
    assert checker.status().startswith("entry 1: "), "a second file takes the place of the first"
