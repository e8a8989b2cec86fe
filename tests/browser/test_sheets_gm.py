"""The GM's page, from a box's save to the box's load, on a screen 390 px wide."""

import json
import random
from pathlib import Path

import pytest

import rules
from firmware_py.campaign.shelf import file_of
from firmware_py.config.table_file import parse_table
from firmware_py.config.table_writer import table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.sheet_editor.page import blank_page, editor_page
from firmware_py.stick.stamp import is_edited, stamp_of
from rules import catalogue
from rules.dice.saved import ROLLS
from rules.reading import Unreadable, name_key
from tests.browser.editor import Editor
from tests.browser.random_table import NAMES, random_table
from tests.sheets import set_by_hand, values
from tests.stick.story import LOAD, SAVE, edit, titles
from tests.wander import next_key

DOCS = Path(__file__).parents[2] / "docs"
BLANK = DOCS / "sheets-gm.html"
TABLE = """campaign = "Ash"
rolls = { move = { dice = "2d6", results = { "6-" = "Miss", "7+" = "Hit" } } }

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7 }
counters = { hp = "18/24" }
traits = { hacking = "good" }

[[character]]
name = "Bo"
seat = 2

[[npc]]
name = "Foreman"
attributes = { tough = 8 }
"""
TOUGH, SAVVY = ("Kitt", "attributes", "Tough"), ("Kitt", "attributes", "Savvy")


@pytest.fixture
def editor(chromium_tab):
    """A test fails if the page raised an error, logged anything or fetched anything."""
    page, mishaps = chromium_tab.context.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: mishaps.append(error))
    page.on("console", lambda message: mishaps.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or mishaps.append(request.url))
    yield Editor(page)
    page.close()
    assert not mishaps


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def file(stick):
    return stick / "rollbox/Ash/table.toml"


@pytest.fixture
def page(file):
    return file.with_name("sheets-gm.html")


@pytest.fixture
def box(sit, stick, editor, page):
    """It has saved, and the page is open."""
    box = sit(table=TABLE, stick=stick).press(SAVE)
    editor.open(page)
    return box


def loaded(box, keys=LOAD):
    """The values after a load that asked nothing."""
    assert "You can pull the stick" in box.press(keys).screen and "BAD" not in box.screen, box.screen
    return values(box)


def seats(box):
    return {each.with_secrets.name: each.seat for each in box.campaign.table.characters() if not each.away}


def fits_the_screen(editor):
    return editor.page.evaluate("document.documentElement.scrollWidth") == 390


def edit_one_value(editor, chance, before):
    """Changes a field at random. Returns the change that the box should make, as `values` has it."""
    sheet = editor.sheet(who := chance.choice(sorted({name for name, _, _ in before})))
    fields = sheet.locator(".group > .fields :is(input, textarea), .value:not([readonly])").all()
    if not fields:
        return edit_one_value(editor, chance, before)
    field = chance.choice(fields)
    key, label, kind, was = field.evaluate("""field => [
        field.closest(".group").querySelector("h3, label").textContent.split(" ")[0].toLowerCase(),
        field.ariaLabel ?? field.labels[0].textContent, field.localName, field.value]""")
    new = {"rolls": "3d8+1", "concept": "A new start", "counters": "5/9", "marks": 4}.get(key, 7)
    if str(new) == was:
        return edit_one_value(editor, chance, before)
    if kind == "select":
        field.select_option(str(new))
    elif kind == "textarea":
        field.fill(f"{was}\n\n One more ")
        new = [*was.split("\n"), "One more"]
    else:
        field.fill(str(new))
    name = "" if key in ("rust", "concept", "troubles", "triggered") else label.replace("Price owed", "Owed")
    if isinstance(old := before.get((who, key, name)), dict):
        new = old | {next(iter(old)): new}
    return {(who, key, name): new}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", catalogue.TITLES)
def test_untouched_it_changes_nothing_and_one_edit_changes_just_that(
    sit, stick, editor, file, page, game, seed
):
    chance = random.Random(f"{game} {seed}")
    box = sit(table=random_table(chance, game), stick=stick).press(SAVE)
    before, who, entries = values(box), seats(box), box.entries
    assert len(who) == 4 and len(before) > 40
    saved = file.read_text("utf-8")
    downloaded = editor.open(page).save(file)
    assert fits_the_screen(editor) and parse_table(downloaded) == parse_table(saved) and not is_edited(file)
    assert stamp_of(downloaded).save.startswith(stamp_of(saved).save)
    assert loaded(box) == before and box.entries == entries
    for _ in range(3):
        change = edit_one_value(editor, chance, before)
        editor.save(file)
        after = loaded(box)
        assert after == before | change != before
        before = after
    assert (seats(box), box.campaign.table.game, titles(box)) == (who, game, ["Ash*"])


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_sheet_written_afresh_keeps_every_value(sit, stick, editor, file, page, game):
    box = sit(table=random_table(random.Random(game), game), stick=stick).press(SAVE)
    before, everyone = values(box), ["The table", *seats(box)]
    editor.open(page)
    for name in everyone:
        editor.add_row(editor.sheet(name), "counter", "gold", "3")
    editor.save(file)
    assert loaded(box) == before | {(name, "counters", "gold"): 3 for name in everyone}


def test_play_since_the_save_stands_and_the_box_asks_where_both_changed(box, editor, file):
    set_by_hand(box, 1, "attributes", "Savvy", 9)
    editor.field("Kitt", "Tough").fill("5")
    editor.save(file)
    assert (loaded(box)[TOUGH], values(box)[SAVVY]) == (5, 9)
    editor.field("Kitt", "Savvy").fill("2")
    editor.save(file)
    assert box.press(LOAD).page.modal and values(box.press("PUSH"))[SAVVY] == 2


def test_a_campaign_with_no_name_is_edited_too(sit, stick, editor):
    box = sit(table=TABLE.replace('campaign = "Ash"', ""), stick=stick).press(SAVE)
    before, folder = values(box), stick / "rollbox/Campaign 1"
    editor.open(folder / "sheets-gm.html").field("Kitt", "Tough").fill("5")
    editor.save(folder / "table.toml")
    assert loaded(box) == before | {TOUGH: 5} and titles(box) == ["Campaign 1*"]


def test_a_second_visit_to_the_page_does_not_undo_the_first(box, editor, file, page):
    editor.field("Kitt", "Tough").fill("5")
    editor.add("NPC", "Guard")
    editor.save(file)
    before = loaded(box)
    editor.open(page).save(file)
    assert loaded(box) == before
    editor.field("Kitt", "Savvy").fill("2")
    editor.save(file)
    assert loaded(box) == before | {TOUGH: 5, SAVVY: 2} and "Guard" in seats(box)


def test_characters_are_added_renamed_seated_and_removed(box, editor, file):
    kitt = box.campaign.table.sheet(1).holder
    editor.field("Kitt", "Seat").select_option("2")
    editor.field("Kitt", "Name").fill("Katt")
    assert editor.message_of(editor.field("Bo", "Seat")) == "Seat: Another player has this seat."
    editor.press("Remove character", editor.sheet("Bo"))
    editor.press("Remove character", editor.sheet("Foreman"))
    editor.press("Put back", editor.sheet("Foreman"))
    editor.add("player", "Zed").get_by_label("Cagey").fill("6")
    editor.add("NPC", "Guard")
    editor.press("Remove character", editor.add("NPC", ""))
    editor.save(file)
    after = loaded(box)
    assert seats(box) == {"Katt": 2, "Foreman": None, "Zed": 1, "Guard": None}
    assert box.campaign.table.sheet(2).holder == kitt and after["Zed", "attributes", "Cagey"] == 6
    assert after["Foreman", "attributes", "Tough"] == 8


def test_the_name_of_someone_removed_or_away_is_not_given_to_another(box, editor, file, page):
    editor.press("Remove character", editor.sheet("Foreman"))
    (name := editor.field("Bo", "Name")).fill("foreman")
    assert "still has this name" in editor.message_of(name)
    name.fill("Bo")
    editor.save(file)
    box.press(f"{LOAD} {SAVE}")
    (name := editor.open(page).field("Bo", "Name")).fill("Foreman")
    assert "still has this name" in editor.message_of(name)
    name.fill("Bo")
    assert "the same character" in editor.add("NPC", "Foreman").text_content()
    editor.save(file)
    assert loaded(box)["Foreman", "attributes", "Tough"] == 8 and "Foreman" in seats(box)


def test_values_are_added_renamed_and_removed(box, editor, file):
    before, kitt, table = values(box), editor.sheet("Kitt"), editor.sheet("The table")
    editor.add_row(kitt, "attribute", "Spry", "6")
    editor.add_row(kitt, "psyche", "Vice", "ether", "12")
    editor.add_row(kitt, "injury", "left arm", "20")
    editor.add_row(kitt, "weapon", "bat", "10 + Tough")
    editor.add_row(kitt, "weapon")
    roll = editor.add_row(kitt, "roll", "sword", "1d20+5")
    roll.get_by_text("Attack or target").click()
    roll.get_by_label("Against").fill("ac")
    roll.get_by_label("Damage").fill("1d8+3")
    effect = editor.add_row(table, "effect", "3", "14")
    effect.get_by_text("With a label").click()
    effect.get_by_label("Label").fill("Trap")
    editor.press("Remove hp", kitt)
    kitt.get_by_label("Savvy").fill("")
    assert not table.get_by_label("move", exact=True).is_editable()
    table.get_by_label("Roll name").fill("act")
    assert fits_the_screen(editor)
    editor.save(file)
    del before[SAVVY], before["Kitt", "counters", "hp"]
    before["The table", "rolls", "act"] = before.pop(("The table", "rolls", "move"))
    assert loaded(box) == before | {
        ("Kitt", "attributes", "Spry"): 6,
        ("Kitt", "psyche", "Vice: ether"): 12,
        ("Kitt", "injuries", "left arm"): 20,
        ("Kitt", "weapons", "bat"): "10 + tough",
        ("Kitt", "rolls", "sword"): {"dice": "1d20+5", "against": "ac", "damage": "1d8+3"},
        ("The table", "effects", "3"): {"value": 14, "label": "Trap"},
    }


def test_a_change_of_game_shows_its_fields_and_keeps_every_edit(box, editor, file):
    before = values(box)
    editor.field("Kitt", "Tough").fill("5")
    editor.field("Kitt", "hp").fill("3/24")
    editor.field("The table", "Game").select_option(label="InfoWar")
    assert not editor.field("Kitt", "Tough").count() and editor.field("Kitt", "hp").input_value() == "3/24"
    editor.field("Kitt", "Hacking").select_option(label="Superb")
    editor.save(file)
    changes = {TOUGH: 5, ("Kitt", "counters", "hp"): "3/24", ("Kitt", "traits", "Hacking"): 3}
    assert loaded(box) == before | changes and box.campaign.table.game == "infowar"


def test_a_bad_value_stays_in_sight_through_a_change_of_game(box, editor):
    editor.field("Kitt", "Tough").fill("500")
    editor.field("The table", "Game").select_option(label="Dice")
    assert "0 to 99" in editor.message_of(editor.field("Kitt", "Tough"))


def test_a_new_campaign_name_starts_another_as_the_page_warns(box, editor, file):
    editor.field("The table", "Campaign").fill("Ember")
    assert editor.page.get_by_text("can start a separate campaign").is_visible()
    before = values(box)
    editor.save(file)
    assert loaded(box).items() >= before.items() and titles(box) == ["Ash", "Ember*"]


def test_comments_are_kept(box, editor, file, page):
    edit(file, '[[character]]\nname = "Kitt"', '# Owes Bo\n[[character]]\nname = "Kitt"  # "K" for short')
    edit(file, 'name = "Bo"', 'name = "Bo"  # Late on Fridays')
    edit(file, 'name = "Foreman"', 'name = "Foreman"  # A coward')
    box.press(SAVE)
    editor.open(page).field("Kitt", "Tough").fill("5")
    editor.press("Remove character", editor.sheet("Foreman"))
    text = editor.save(file)
    assert '# Owes Bo\n# "K" for short\n[[character]]\nname = "Kitt"' in text
    assert 'name = "Bo"  # Late on Fridays' in text and text.endswith("# A coward\n")


def test_it_says_where_the_file_goes_and_what_became_of_earlier_edits(sit, stick, editor):
    (stick / "rollbox").mkdir()
    (stick / "rollbox/Zoes war").write_text("This is in the way.")
    box = sit(table=TABLE.replace("Ash", "Zoë's war"), stick=stick).press(SAVE)
    edit((folder := stick / "rollbox/Zoes war (2)") / "table.toml", "Tough = 4", "Tough = 9")
    box.press(SAVE)
    editor.open(folder / "sheets-gm.html").save(folder / "table.toml")
    assert editor.page.get_by_text("table-edited-1-gm.toml").is_visible()
    advice = editor.page.get_by_role("region", name="Now take it to the box").inner_text()
    assert "into rollbox/Zoes war (2) on the stick" in advice and "# 0 0 5" in advice
    assert "beside Zoes war (2)," in advice and "1 Zoes war (2)" in box.press("# 0 0 5").screen


@pytest.mark.parametrize("name", ["table (1).toml", "table.toml.txt"])
def test_a_download_that_was_renamed_loads_by_that_name(box, editor, file, name):
    before = values(box)
    editor.field("Kitt", "Tough").fill("5")
    editor.save(file.with_name(name))
    assert editor.page.get_by_text(name).is_visible() and f"2 {name}" in box.press("# 0 0 5").screen
    assert loaded(box, "2 PUSH") == before | {TOUGH: 5}


def test_the_blank_page_starts_a_campaign_by_keyboard_alone(sit, stick, editor):
    keyboard = editor.open(BLANK).page.keyboard

    def go_to(words, key="Tab"):
        for _ in range(40):
            keyboard.press(key)
            focused, is_in_sight = editor.page.evaluate("""() => {
                const focused = document.activeElement;
                const { x, y, width, height } = focused.getBoundingClientRect();
                return [focused.labels?.[0]?.textContent ?? focused.ariaLabel ?? focused.textContent,
                        focused.contains(document.elementFromPoint(x + width / 2, y + height / 2))];
            }""")
            assert is_in_sight, focused
            if focused == words:
                return
        pytest.fail(f"Tab does not reach {words}")

    go_to("Campaign")
    keyboard.type("Night")
    go_to("Game")
    keyboard.type("Vampire")
    go_to("Add player")
    keyboard.type("\nMina")
    go_to("Seat")
    keyboard.type("3")
    go_to("Hunger")
    keyboard.type("9")
    go_to("+ Add counter")
    keyboard.type("\nxp")
    go_to("xp")
    keyboard.type("2")
    go_to("Add NPC")
    keyboard.type(" Prince")
    go_to("Save")
    keyboard.press("Enter")  # The refusal puts the cursor in the bad field.
    keyboard.press("Control+a")
    keyboard.type("2")
    go_to("Name", "Shift+Tab")
    editor.save(stick / "table.toml", by=lambda: keyboard.press("Control+s"))
    go_to("Close")
    keyboard.press("Enter")
    editor.save(stick / "table.toml", by=lambda: keyboard.press("Enter"))
    assert "onto a USB stick" in editor.page.get_by_role("region").inner_text()
    box = sit(table=TABLE, stick=stick)
    assert loaded(box) == {("Mina", "marks", "Hunger"): 2, ("Mina", "counters", "xp"): 2}
    assert seats(box) == {"Mina": 3, "Prince": None} and box.campaign.table.game == "vampire"
    assert titles(box) == ["Ash", "Night*"]


def test_a_new_game_needs_no_work(sit, stick, editor, file, page, monkeypatch, tmp_path):
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(DOCS / "examples")])
    monkeypatch.setitem(catalogue.TITLES, "lucky_six", "Lucky Six")
    (tmp_path / "blank.html").write_bytes(blank_page())
    editor.open(tmp_path / "blank.html").field("The table", "Campaign").fill("Ash")
    editor.field("The table", "Game").select_option(label="Lucky Six")
    editor.add("player", "Kitt")
    editor.save(tmp_path / "first.toml")
    box = sit(table=(tmp_path / "first.toml").read_text(), stick=stick).press(SAVE)
    luck = editor.open(page).sheet("Kitt").get_by_role("textbox", name="Luck")
    assert luck.input_value() == "3"
    luck.fill("4")
    assert editor.message_of(luck) == "Luck: Type a whole number from 0 to 3."
    luck.fill("1")
    editor.save(file)
    assert loaded(box) == {("Kitt", "luck", "Luck"): 1}


def test_a_name_is_only_ever_text(sit, stick, editor, file, page):
    names = [*NAMES, "<img src=x onerror=alert(1)>", "$given ${script} \\u0041", '"""', "]]\\"]
    npcs = "".join(f"[[npc]]\nname = {json.dumps(name, ensure_ascii=False)}\n" for name in names)
    box = sit(table=f'campaign = "Ash"\n{npcs}', stick=stick).press(SAVE)
    editor.open(page)
    assert editor.page.locator(".sheet > summary bdi").all_text_contents() == ["The table", *names]
    for name in names:
        editor.add_row(editor.sheet(name), "counter", name, "1")
        editor.field(name, "Name").fill(f"{name} {name[0]}!")
    assert not editor.page.locator("main :is(img, script)").count() and fits_the_screen(editor)
    editor.save(file)
    assert loaded(box) == {(f"{name} {name[0]}!", "counters", name): 1 for name in names}


def test_leaving_asks_first_only_with_unsaved_edits(box, editor, file):
    asked = []
    editor.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))

    def asks_after(*toughs, then=lambda: None):
        asked.clear()
        (tough := editor.field("Kitt", "Tough")).click()
        for each in toughs:
            tough.fill(each)
        then()
        editor.page.reload()
        return asked == ["beforeunload"]

    assert asks_after("5") and asks_after("bad") and asks_after(then=lambda: editor.add("NPC", ""))
    assert asks_after(then=lambda: editor.field("Kitt", "Cagey").fill("bad"))
    assert not (asks_after() or asks_after("5", "4") or asks_after("5", then=lambda: editor.save(file)))


def test_a_bad_value_is_marked_and_save_leads_to_it(box, editor):
    downloads = []
    editor.page.on("download", lambda download: downloads.append(download))
    (tough := editor.field("Foreman", "Tough")).fill("100")
    assert editor.message_of(tough) == "Tough: Type a whole number from 0 to 99."
    name = editor.add("NPC", "").get_by_label("Name", exact=True)
    assert editor.message_of(name) == ""
    editor.press("Fold all")
    assert editor.refusal() == "Not saved. 2 fields need fixing first."
    assert tough.is_visible() and tough.evaluate("field => field === document.activeElement")
    tough.fill("99")
    assert editor.refusal() == "Not saved. One field needs fixing first."
    assert editor.message_of(name) == "Name: Fill this in." and not downloads


def test_a_full_table_draws_only_the_sheets_that_are_opened(sit, stick, editor, file, page):
    npcs = "".join(f'[[npc]]\nname = "Guard {n}"\nattributes = {{ tough = 4 }}\n' for n in range(200))
    box = sit(table=f'campaign = "Ash"\n{npcs}', stick=stick).press(SAVE)
    before = values(box)
    assert editor.open(page).page.locator("input").count() < 10
    editor.field("Guard 150", "Tough").fill("5")
    extra = editor.add("NPC", "One too many")
    assert "room for 200 characters" in editor.refusal()
    editor.press("Remove character", extra)
    editor.save(file)
    assert loaded(box) == before | {("Guard 150", "attributes", "Tough"): 5}


def test_the_blank_page_keeps_to_the_limits_of_a_file_that_no_box_saved(editor):
    editor.open(BLANK).field("The table", "Game").select_option(label="Dice")
    fill = """([sheets, rows, text]) => {
        for (let n = 0; n < sheets; n++) document.getElementById("add-npc").click();
        for (const sheet of [...document.querySelectorAll(".sheet")].slice(-sheets)) {
            for (let n = 0; n < rows; n++) sheet.querySelector("[aria-label=Rolls] > button").click();
            sheet.querySelectorAll(".who input, .line input").forEach(field => {
                field.value = field.matches(".value") ? text : field.id;
                field.dispatchEvent(new Event("input", { bubbles: true }));
            });
        }
    }"""
    editor.page.evaluate(fill, [1, 41, "d6"])
    assert "One field" in editor.refusal() and editor.page.get_by_text("room for 40 of these").is_visible()
    editor.page.get_by_role("button", name="Remove field").first.click()
    editor.page.evaluate(fill, [9, 40, "d6" + "+1" * 190])
    assert "up to 128 KB" in editor.refusal()


EDGES = (0, 5, 6, 8, 20, 99, 999, 9999, 99_999, 999_999, 9_999_999)
NUMBERS = [str(edge + beyond) for edge in EDGES for beyond in (0, 1)] + ["-1", "-0", "-9999", "-10000"]
NUMBERS += ["+7", "007", " 7 ", "7.5", "1e1", "1,000", "7 7", "seven", "7%", "-"]
COUNTS = [*NUMBERS, "18/24", "3 / 4", "0/1", "0/0", "5/4", "24/24", "/4", "4/", "1/2/3", "-1/4", "a/b"]
COUNTS += ["1/9999999", "1/10000000"]
WORDS = [*NAMES, "e\u0301" * 40, "a\u200db", "a\tb", "\u202eabc", "\u00a0x\u3000", "\x7fa", "-12", "\u0663"]
WORDS += [letter * length for letter in "x🎲" for length in (12, 13, 40, 41, 200, 201)]
WEAPONS = [*NUMBERS[:12], "10 + tough", "Tough+10", "tough + 1 + tough", "6 SWEAT", "6, tears", "6 sweet"]
WEAPONS += ["6sweat", "3 + tough injury", "tough", "2d6", "-1", "6 blood sweat", "100 + tough", "6  +  tough"]
HOUSE = [*WORDS, "spry", "savy", "Savvi", "tuff", "tought", "slik", "cage", "person", "grizzly", "luck"]
DICE = ["2d6", "d20", "D%", "4dF", "2W6", "1d20+5", "4d6kh3", "5d10>=8!", "8d6/2", "(2d6+6)*5", "d66"]
DICE += ["{1d8!!,1d6!!}kh+2", "40d100", "4d6ro<=1", "1d20 \u2212 1", "4 \u00d7 1d6", "2 d 6"]
DICE += ["5", "+5", "9999", "10000", "d", "2d", "d1", "d101", "0d6", "41d6", "1d20+", "4d6k3", "5d10>8"]
DICE += ["4d6r1", "5d10!>=8", "2d6+6*5", "d20+5>=15", "2d6*0", "2d6 3", "1d8+3 slashing", "13 (2d8 + 4)"]
DICE += ["sword", "2d6+STR"]
KITT = '[[character]]\nname = "Kitt"\nseat = 1\n'
ROLL = 'rolls = { a = { dice = "d20", %s } }'
# Each is a game, a file with @ for the value, a first value, the label of its field, and what to try there.
VERDICTS = [
    ("rustbelt", "rust = @", "1", "Rust level", NUMBERS),
    ("rustbelt", "effects = { @ = 5 }", "1", "Effect number", NUMBERS),
    ("rustbelt", "effects = { 4 = 1, @ = 5 }", "30", "Effect number", ["3", "4", "04", "+4"]),
    ("rustbelt", "effects = { 1 = @ }", "1", "1", NUMBERS),
    ("rustbelt", "effects = { 1 = { value = 5, label = @ } }", "a", "Label", WORDS),
    ("rustbelt", "[[npc]]\nname = @", "a", "Name", WORDS),
    ("rustbelt", KITT + "[[npc]]\nname = @", "a", "Name", ["kitt", "K itt", "\uff2bitt", "K\u0131tt", "Kit"]),
    ("rustbelt", KITT + "concept = @", "a", "Concept", WORDS),
    ("rustbelt", KITT + "attributes = { tough = @ }", "1", "Tough", NUMBERS),
    ("rustbelt", KITT + "attributes = { @ = 5 }", "a", "Attribute name", HOUSE),
    ("rustbelt", KITT + "attributes = { savvy = 1, tough = 1, @ = 5 }", "a", "Attribute name", HOUSE),
    ("rustbelt", KITT + "psyche = { woe = @ }", "1", "Woe", NUMBERS),
    ("rustbelt", KITT + "harm = { owed = @ }", "1", "Price owed", NUMBERS),
    ("rustbelt", KITT + "injuries = { arm = @ }", "1", "arm", NUMBERS),
    ("rustbelt", KITT + "injuries = { @ = 5 }", "a", "Injury name", WORDS),
    ("rustbelt", KITT + "weapons = { bat = @ }", "1", "bat", WEAPONS),
    ("vampire", KITT + "trackers = { health = @ }", "1", "Health", NUMBERS),
    ("vampire", KITT + "marks = { hunger = @ }", "1", "Hunger", NUMBERS),
    ("storypath", KITT + "storypath = { target = @ }", "7", "Target", NUMBERS),
    ("infowar", KITT + "traits = { @ = 1 }", "a", "Trait name", WORDS),
    ("astro_inferno", "troubles = [@]", "a", "Troubles", WORDS),
    ("dice", "counters = { hp = @ }", "1", "hp", COUNTS),
    ("dice", "counters = { Mass = 1, @ = 5 }", "z", "Counter name", [*WORDS, "mass", "Maß", "MA SS"]),
    ("dice", "rolls = { a = @ }", "d6", "a", DICE),
    ("dice", ROLL % "damage = @", "d6", "Damage", DICE),
    ("dice", ROLL % "over = @", "1", "At least", NUMBERS),
    ("dice", ROLL % "against = @", "a", "Against the foe's", WORDS),
    ("dice", ROLL % 'damage = "1", off = @', "a", "Comes off their", WORDS),
]


def open_with(editor, tmp_path, text):
    file = parse_table(text)
    (tmp_path / "page.html").write_bytes(editor_page(file, table_text(file), None))
    return editor.open(tmp_path / "page.html").page


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_what_random_play_leaves_on_the_sheets_is_kept(sit, editor, tmp_path, game):
    chance = random.Random(game)
    box = sit(table=random_table(chance, game))
    for _ in range(400):
        box.press("* *" if box.screen.startswith("Evening and setup\n") else next_key(box.page, chance))
    text = table_text(file_of(box.campaign.journal.snapshot, box.campaign.table))
    page = open_with(editor, tmp_path, text)
    page.evaluate("[table, ...characters].forEach(sheet => (sheet.linesAtFirst = 'as if it were edited'))")
    afresh = editor.save(tmp_path / "table.toml")
    assert afresh != text and parse_table(afresh) == parse_table(text)


def understood(text):
    try:
        return parse_table(text)
    except Mistake:
        return None


@pytest.mark.parametrize(("game", "lines", "first", "label", "texts"), VERDICTS)
def test_the_page_and_the_box_agree_on_a_value(editor, tmp_path, game, lines, first, label, texts):
    def by_hand(text):
        quoted = json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
        return f'game = "{game}"\n' + lines.replace("@", quoted)

    page = open_with(editor, tmp_path, by_hand(first))
    field = page.get_by_role("textbox", name=label, exact=True).last
    files = editor.files_with(field, texts)
    assert any(files) and not all(files)
    for text, file in zip(texts, files, strict=True):
        assert (file and parse_table(file)) == understood(by_hand(text)), text


def test_the_page_and_the_box_agree_on_which_parts_a_roll_may_have(editor, tmp_path):
    labels = {
        "against": "Against",
        "damage": "Damage",
        "off": "Comes off",
        "over": "At least",
        "under": "At most",
    }
    page = open_with(editor, tmp_path, 'game = "dice"\n' + ROLL % "over = 1")
    for mask in range(2 ** len(labels)):
        parts = {
            key: "ac" if key in ("against", "off") else "5" for n, key in enumerate(labels) if mask >> n & 1
        }
        for key, label in labels.items():
            editor.files_with(page.get_by_label(label), [parts.get(key, "")])
        [file] = editor.files_with(page.get_by_label("a", exact=True), ["d20"])
        by_hand = ROLL % ", ".join(f'{key} = "{each}"' for key, each in parts.items())
        assert (file and parse_table(file)) == understood(f'game = "dice"\n{by_hand}'), parts


def test_the_page_and_the_box_agree_on_misspellings_and_long_lists(editor, tmp_path):
    chance, lines = random.Random(0), KITT + 'attributes = { "%s" = 5 }'
    known = [each.lower() for each in catalogue.group_called("rustbelt", "attributes").names]
    slips = (
        "".join(chance.choice([letter] * 6 + ["", letter * 2, "e", "g"]) for letter in chance.choice(known))
        for _ in range(300)
    )
    names = [each for each in slips if each and each not in known]
    field = open_with(editor, tmp_path, lines % "a").get_by_label("Attribute name")
    assert list(map(bool, editor.files_with(field, names))) == [bool(understood(lines % it)) for it in names]
    field = open_with(editor, tmp_path, 'game = "astro inferno"').get_by_label("Troubles")
    assert list(map(bool, editor.files_with(field, ["a\n\n" * 99, "a\n" * 100]))) == [True, False]


def test_the_page_and_the_box_agree_on_which_names_are_one(editor):
    letters = [chr(code) for code in range(0x21, 0x2200) if chr(code).isprintable()]
    keys = editor.open(BLANK).page.evaluate("letters => letters.map(nameKey)", letters)
    pairs = set(zip(keys, map(name_key, letters), strict=True))
    assert len(pairs) == len(set(keys)) == len(set(map(name_key, letters)))


@pytest.mark.parametrize(("label", "part"), [("a", "dice"), ("Damage", "damage")])
def test_no_roll_that_the_box_takes_is_blocked(editor, tmp_path, label, part):
    chance = random.Random(part)
    pieces = [
        *"12+-*x/(){},! \u2212\u2264",
        "2d6",
        "d20",
        "4dF",
        "W6",
        "d%",
        "03d010",
        "kh",
        "kl",
        "dl",
        "DH",
    ]
    pieces += ["ro<=", ">=", "(2d6+1)", "{d8,d6!!}kh", "+{2d6kh1,d4,d%}kl2"]

    def is_taken(text):
        try:
            return ROLLS.parse("a", {"dice": "d6", part: text})
        except Unreadable:
            return False

    taken = [each for each in DICE if is_taken(each)]
    for _ in range(30_000):  # Each is a roll that the box takes, with a piece or two put in anywhere.
        at = chance.randint(0, len(old := chance.choice(taken)))
        text = (
            old[:at]
            + "".join(chance.choices(pieces, k=chance.randint(1, 2)))
            + old[at + chance.randint(0, 1) :]
        )
        if is_taken(text):
            taken.append(text)
    page = open_with(editor, tmp_path, 'game = "dice"\n' + ROLL % 'damage = "1"')
    files = editor.files_with(page.get_by_label(label, exact=True), taken)
    assert len(taken) > 1000 and [text for text, file in zip(taken, files, strict=True) if not file] == []


def test_in_webkit_a_value_is_edited_and_saved(webkit, sit, stick, file, page):
    box = sit(table=TABLE, stick=stick).press(SAVE)
    before = values(box)
    webkit.goto(page.as_uri())
    tough = "#" + webkit.evaluate(
        "[...document.querySelectorAll('label')].find(it => it.innerText == 'Tough').htmlFor"
    )
    webkit.fill(tough, "500")
    assert "0 to 99" in webkit.evaluate(f"document.querySelector('{tough}-fault').innerText")
    webkit.fill(tough, "5")
    webkit.click("#add-npc")
    webkit.fill("#characters > :last-child input", "Guard")
    name, content = webkit.download("#save")
    file.with_name(name).write_bytes(content)
    assert loaded(box) == before | {TOUGH: 5} and "Guard" in seats(box)
