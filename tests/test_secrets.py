"""Every kind of secret has a word or number of its own, which no player may find until play has shown it."""

import random
import re
import shutil
from pathlib import Path

import pytest

from firmware_py.record.entry import canonical, public
from firmware_py.record.reader import FILE_NAME
from firmware_py.verify import verify_file
from rules import catalogue
from tests.firmware_py.test_export import END, FORMATS, exported
from tests.wander import next_key

SAVE, LOAD = " # 0 0 4", " # 0 0 5 1 PUSH"
# The panel spells Wpwp with these keys.
NPC_AT_THE_PANEL = "# 0 0 1 2 9 7 9 7 ROLL"
SECRET = re.compile(r"\b(?:zq[a-z]+|wpwp|86[1-5][01]|(?:uncanny|health)\W+(?:97|19))\b", re.IGNORECASE)


def results(prefix):
    return f'{{ dice = "1d6", results = {{ "1-5" = "{prefix}often", "6" = "{prefix}seldom" }} }}'


def npc(name, who, number):
    return f"""
[[npc]]
name = "{name}"
concept = "Zqconcept{who}"
attributes = {{ tough = 8, uncanny = 97, zqscore{who} = 9 }}
psyche = {{ "woe: zqscorewoe{who}" = 14 }}
injuries = {{ "zqscorescar{who}" = 3 }}
counters = {{ zqscoreammo{who} = {number} }}
trackers = {{ health = 19 }}
rolls = {{ zqscoreblow{who} = "1d6+{number + 1}", zqscoreloot{who} = {results("zqresult" + who)} }}
"""


def table(game):
    return f"""game = "{game}"
troubles = ["Zqphrasea comes", "Zqphraseb comes", "Zqphrasec comes"]
triggered = ["Zqphrased comes", "Zqphrasee comes"]
rolls = {{ weather = {results("zqresultsky")} }}

[[character]]
name = "Kitt"
seat = 1
attributes = {{ tough = 4 }}
rolls = {{ move = {results("zqresultkitt")} }}
{npc("Foreman", "a", 8610)}{npc("Zqnameb", "b", 8620)}{npc("Zqnamec", "c", 8630)}"""


MISTAKES = [
    ('comes", "Zqphraseb', 'comes" "Zqphraseb'),
    ("zqscoreb = 9", "zqscoreb = 8650"),
    ("uncanny = 97, zqscorec", "uncany = 97, zqscorec"),
    ("1d6+8621", "1d6+8621 zqtypo"),
    ('"6" = "zqresultskyseldom"', '"5" = "zqresultskyseldom"'),
    ('concept = "Zqconceptb"', 'zqtypo = "Zqconceptb"'),
    ("Zqnamec", "Zqnameb"),
    ("zqscoreammob = 8620", 'zqscoreammob = "8620 zqtypo"'),
    ("zqscoreblowb", "zqscorelootb"),
    ("woe: zqscorewoeb", "zqtypo: zqscorewoeb"),
    ("Zqphrased comes", "Zqphrased" + " comes" * 50),
]


def edited(text):
    """A GM's second thoughts, in every kind of secret."""
    for old, new in {
        "Zqnamec": "Zqnamed",
        "Zqconcepta": "Zqconceptnew",
        "zqscorea = 9": "zqscorenew = 9",
        "8610": "8640",
        "8611": "8641",
        "Zqphrasec": "Zqphrasenew",
        "kittseldom": "kittnew",
    }.items():
        text = text.replace(old, new)
    return text


def secrets_in(text):
    text = re.sub(r"\[[X/_ ]{22}]", "19", text)  # A slip draws a tracker's 19 boxes in fives.
    return {" ".join(re.findall(r"\w+", each.lower())) for each in SECRET.findall(text)}


def shown_by_play(entries):
    """Fails unless each secret first appears in an entry that has the right to print it."""
    rolled = {entry["play"] for entry in entries if entry["kind"] == "throw"}
    shown = set()
    for entry in entries:
        printed = secrets_in(" ".join(text for _, text in entry["lines"])) - shown
        for secret in printed:
            if secret.startswith("zqname"):
                allowed = entry["kind"] == "seated"
            elif secret.startswith("zqphrase"):
                allowed = entry["kind"] in ("verse", "trouble", "resolution", "unresolved")
            elif secret.startswith("zqresult"):
                allowed = entry["kind"] == "outcome" and sum(x.startswith("zqresult") for x in printed) == 1
            elif secret.startswith(("zqconcept", "zqtypo", "wpwp")):
                allowed = secret == "wpwp" and entry["kind"] == "seated"
            else:  # It is a value of an NPC's, which a roll may use and a rule may change.
                allowed = entry.get("play") in rolled or entry["kind"] in ("booking", "outcome")
            assert allowed, (secret, entry["lines"])
        shown |= printed
        assert secrets_in(canonical(public(entry))) <= shown, public(entry)
    return shown


class Evening:
    def __init__(self, sit, tmp_path, game):
        self.stick, self.file, self.text = tmp_path / "stick", tmp_path / "table0.toml", table(game)
        self.stick.mkdir()
        self.box, self.paper = sit(table=self.text, stick=self.stick), ""

    def restart_with(self, text):
        self.paper += self.box.paper + "\n"
        self.file.write_text(text)
        return self.box.restart()

    def home(self):
        """Whatever is open is voided."""
        self.box.press("* * * * * * * *")
        return self.box.press("# 9 3 PUSH * * *") if self.box.campaign.mid_play else self.box

    def wander(self, chance, presses):
        """It keeps to one game and campaign, and neither renames an NPC nor lays one open as a player."""
        for _ in range(presses):
            key, screen = next_key(self.box.page, chance), self.box.screen
            if "Make a player" in screen and key in "15":
                key = "2"
            self.box.press("* *" if screen.startswith("Evening and setup\n") else key)

    def saved(self):
        self.home().press(SAVE + " *")
        [folder] = (self.stick / "rollbox").iterdir()
        return folder

    def what_players_get(self):
        sent = {each.name: each.read_text() for each in (self.saved() / "players").iterdir()}
        assert sent.keys() == {"campaign.html", "record.jsonl", "check.html"}
        sent |= {format: exported(self.box.data, format) for format in FORMATS}
        sent = {name: re.sub("<[^>]*>", " ", text) if "html" in name else text for name, text in sent.items()}
        return sent | {"paper": self.paper + self.box.paper}

    def assert_players_know_only(self, shown):
        for name, text in self.what_players_get().items():
            assert secrets_in(text) <= shown, name


@pytest.fixture
def evening_of(sit, tmp_path):
    return lambda game: Evening(sit, tmp_path, game)


def test_the_gms_files_have_every_secret_and_the_players_none(evening_of):
    evening = evening_of("rustbelt")
    evening.box.press(NPC_AT_THE_PANEL)
    planted, folder = secrets_in(evening.text) | {"wpwp"}, evening.saved()
    assert len(planted) > 45
    for text in (folder / "record-gm.jsonl").read_text(), exported(evening.box.data, "jsonl", gm=True):
        assert secrets_in(text) >= planted
    evening.assert_players_know_only(set())


def test_a_bad_file_gives_nothing_away_on_the_card_or_on_the_stick(evening_of):
    evening = evening_of("rustbelt")
    on_stick = evening.saved() / "table.toml"
    for old, new in MISTAKES:
        bad = evening.text.replace(old, new)
        box = evening.restart_with(bad)
        assert "BAD TABLE FILE" in box.paper and not secrets_in(box.screen), new
        on_stick.write_text(bad)
        box = evening.restart_with(evening.text).press(LOAD)
        assert "BAD TABLE FILE" in box.paper and not secrets_in(box.screen), new
    evening.assert_players_know_only(set())


def test_an_edited_file_gives_nothing_away_even_of_an_npc_who_has_been_met(evening_of):
    evening = evening_of("rustbelt")
    evening.box.press("# 8 5 1 7 ROLL 7 1 0 0 5 ROLL")
    on_stick = evening.saved() / "table.toml"
    on_stick.write_text(edited(on_stick.read_text()))
    evening.box.press(LOAD + " GIVE")
    assert "Zqconceptnew" in exported(evening.box.data, "jsonl", gm=True)
    evening.restart_with(evening.text.partition("[[npc]]")[0])
    evening.restart_with(evening.text)
    evening.assert_players_know_only(set())


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_only_play_shows_a_secret(evening_of, game, seed=0):
    evening, chance = evening_of(game), random.Random(f"{game} {seed}")
    evening.box.press(NPC_AT_THE_PANEL)
    evening.home().press("# 0 0 1 4 1 7 ROLL")
    assert evening.box.facts("seated")
    for text in evening.text.replace(*chance.choice(MISTAKES)), edited(evening.text), evening.text:
        evening.wander(chance, 100)
        for repair in "1 1 2 ROLL", "2 PUSH", "3 PUSH":
            evening.home().press(f"7 1 1 1 ROLL ROLL PUSH # 9 {repair}")
        evening.saved()
        evening.restart_with(text).press("GIVE")
    evening.home().press(END)
    assert evening.box.facts("throw") and evening.box.facts("void")
    shown = shown_by_play(evening.box.entries)
    assert len(shown) < len(secrets_in(evening.text)) / 2, "most are still secret, so a leak would be seen"
    evening.assert_players_know_only(shown)


def test_a_hinted_trouble_is_in_no_players_file_until_it_comes(evening_of):
    evening = evening_of("astro_inferno")
    evening.box.press("# 2 1 ROLL 2 2 ROLL")
    evening.assert_players_know_only(set())
    assert secrets_in(evening.box.press("# 3 PUSH 3").slip) == {"zqphraseb"}
    evening.assert_players_know_only({"zqphraseb"})


@pytest.mark.parametrize("opened", [False, True])
def test_what_an_older_box_printed_is_left_off_the_page_the_text_and_the_csv(tmp_path, sit, opened):
    """That box printed an NPC's sheet, made another at the panel, and quoted two bad files."""
    data = tmp_path / "box0"
    data.mkdir()
    shutil.copy(Path(__file__).parent / "records/format-3-secrets.sqlite", data / FILE_NAME)
    if opened:
        sit().close()
    printed = {"zqhouse", "zqwoe", "wpwp", "zqtrouble", "zqunmet"}
    for format in "html", "text", "csv":
        for evening in None, "1":
            players, gms = (exported(data, format, evening, gm=gm) for gm in (False, True))
            assert not secrets_in(players) and secrets_in(gms) >= printed
            assert players.count("SHEET") == 2 and "Tough 4" in players and "Foreman" in players


@pytest.mark.parametrize("format", [1, 3, 4])
def test_an_upgraded_campaign_keeps_its_secrets_and_the_players_copy_verifies(sit, tmp_path, format):
    """Each release quoted a bad file, printed an NPC's sheet and hinted at a trouble.

    Format 4 went on from format 1's record. It renamed an unmet NPC, seated them and edited their sheet.
    """
    records, stick = Path(__file__).parent / "records", tmp_path / "stick"
    for folder in (tmp_path / "box0", stick):
        folder.mkdir()
    shutil.copy(records / f"planted-{format}.sqlite", tmp_path / "box0" / FILE_NAME)
    unconverted = [exported(tmp_path / "box0", each) for each in FORMATS]
    box = sit(table=(records / "planted.toml").read_text(), stick=stick)
    if format == 1:
        box.press("# 0 0 1 3 3 1" + " GIVE" * 7 + " 2 2 6 6 6 ROLL # 8 5 2 8 ROLL # GIVE 8 0 3 1 3 ROLL")
        assert "Bo: Blood 0 -> 3" in box.slip
    box.press("ROLL GIVE" * box.page.modal + END + " *")
    [folder] = (stick / "rollbox").iterdir()
    assert secrets_in((folder / "record-gm.jsonl").read_text()) >= {"zqnameb", "zqscorea", "zqphraseb"}
    sent = [(folder / "players" / name).read_text() for name in ("record.jsonl", "campaign.html")]
    assert not [secrets_in(text) for text in (*sent, *unconverted, box.paper) if secrets_in(text)]
    verdict = verify_file(folder / "players/record.jsonl")
    assert verdict.report.startswith("Sound: ") and "The GM's secrets are left out of" in verdict.report


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_an_unmet_npcs_sheet_can_be_seen_changed_and_printed_and_gives_nothing_away(evening_of, game):
    evening = evening_of(game)
    box = evening.box.press("# GIVE GIVE 2")
    assert secrets_in(box.screen) >= {"zqnameb", "zqscoreammob", "8620"}
    assert "8620 -> 8621" in box.press("1 PUSH ROLL").screen
    assert box.press("ROLL").facts("sheet") and box.press("# GIVE GIVE 3 PUSH ROLL").facts("sheet")[1:]
    assert not box.facts("seated")
    box.press("# 9 7 1 3 PUSH")
    assert box.facts("void")
    evening.assert_players_know_only(set())
