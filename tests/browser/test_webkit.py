"""Each page's main job, once in WebKit, since players have iPhones."""

import re

import pytest

from tests.browser.checker import Checker, each
from tests.browser.test_typed_slip import SIXES, SLIP
from tests.firmware_py.test_export import END, ROLL, exported

PUSHED = " 1 1 0 2 0 ROLL PUSH"


def test_the_checker_verifies_an_export(webkit, sit, save):
    seat = sit().press("# 0 1 4 2 ROLL" + ROLL + PUSHED + END)
    checker, text = Checker(webkit), exported(seat.data, "jsonl")
    assert checker.agrees_on(save(text)).sound and checker.tone() == "sound"
    assert re.search("[0-9a-f]{64}", checker.status())[0] == seat.entries[-1]["previous"]
    pushed = next(entry["slip"] for entry in seat.entries if entry["kind"] == "choice")
    assert "PUSH" in checker.look_up(pushed)[0] and checker.tone("#found-verdict") == "sound"
    assert not checker.agrees_on(save(text.replace("PUSH", "GIVE"))).sound
    assert checker.tone("#found-verdict") == "bad"


def test_the_checker_checks_a_typed_slip(webkit):
    checker = Checker(webkit)
    assert checker.slip(SIXES, **SLIP | {"faces": "6 [8]\n7"}).startswith("Good: 5 dice")
    assert checker.type(faces="6 8 8").press("#check").startswith("No match")
    assert checker.press("#afresh") == "" and each(webkit, "#slip [name]", "value") == [""] * len(SLIP)


# Whether the top of the slip that the address names gets onto the screen, with nothing over it.
COMES_INTO_SIGHT = """new Promise(resolve => {
    const slip = document.getElementById(location.hash.slice(1)), deadline = Date.now() + 5000;
    (function look() {
        const box = slip.getBoundingClientRect();
        const isInSight = slip.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 4));
        isInSight || Date.now() > deadline ? resolve(isInSight) : setTimeout(look, 50);
    })();
})"""


@pytest.fixture
def link_into_a_fold(webkit, sit, save):
    """Opens a campaign's page, and marks as `#followed` its first link to a slip that is folded away."""
    seat = sit().press((ROLL * 6 + PUSHED + ROLL * 6 + END) * 2)
    webkit.goto(save(exported(seat.data, "html"), "campaign.html").as_uri())
    address = webkit.evaluate(r"""(() => {
        const isFolded = element => Boolean(element?.closest("details:not([open])"));
        const link = [...document.links].find(link => {
            const target = document.getElementById(link.hash.slice(1));
            return !isFolded(link) && isFolded(target) && /^\s*#\d{4}/.test(target.textContent);
        });
        if (link) link.id = "followed";
        return link?.href ?? null;
    })()""")
    assert address, "the page has no link to a slip in a closed fold"
    return address


def test_a_link_on_the_campaigns_page_opens_a_folded_slip(webkit, link_into_a_fold):
    webkit.click("#followed")
    assert webkit.evaluate("location.href") == link_into_a_fold
    assert webkit.evaluate(COMES_INTO_SIGHT)


def test_the_address_of_a_folded_slip_opens_it_too(webkit, link_into_a_fold):
    webkit.goto("about:blank")
    webkit.goto(link_into_a_fold)
    assert webkit.evaluate(COMES_INTO_SIGHT)


OFFERS = {
    "a loose link": "link.href = URL.createObjectURL(blob); link.click(); URL.revokeObjectURL(link.href)",
    "a link in the page": "link.href = URL.createObjectURL(blob); document.body.append(link); link.click()",
    "an address that holds it": "link.href = 'data:,' + encodeURIComponent(field.value); link.click()",
}


@pytest.mark.parametrize("offer", OFFERS.values(), ids=OFFERS)
def test_the_driver_reads_a_file_that_a_page_offers(webkit, save, offer):
    page = f"""<!doctype html><meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'">
        <input value="old"><button>Save</button><script>
        onbeforeunload = event => event.preventDefault();
        document.querySelector("button").onclick = () => {{
            const field = document.querySelector("input"), blob = new Blob([field.value]);
            const link = Object.assign(document.createElement("a"), {{ download: "table.toml" }});
            {offer};
        }};
        </script>"""
    webkit.goto(save(page, "editor.html").as_uri())
    for text in 'name = "Zoë"', "seat = 2":
        webkit.fill("input", text)
        assert webkit.download("button") == ("table.toml", text.encode())
