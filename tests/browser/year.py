"""A year's page, and how soon a slow phone shows its first screen: `python -m tests.browser.year`."""

import os
import random
import shutil
import statistics
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from hw.keys import Key
from tests.firmware_py.test_export import END, exported, table_of
from tests.seat import Seat

EVENINGS, ROLLS, SLOWED, RUNS = 40, 60, 4, 5


def write_page(folder):
    (folder / "table.toml").write_text(table_of("Kitt", "Zoë", "Ansel", "Marguerite"), encoding="utf-8")
    chance = random.Random(1)
    with closing(Seat(folder / "data", table=folder / "table.toml", entropy=chance.randbytes)) as seat:
        for _ in range(EVENINGS):
            # Drawing each screen would take most of the time, so the keys go straight to the navigator.
            for _ in range(ROLLS):
                for key in (*f"{chance.randint(1, 4)}72{chance.randint(18, 25)}", "ROLL"):
                    seat.navigator.press(Key(key))
                seat.navigator.press(chance.choice([Key.PUSH, Key.GIVE]))
            seat.press(END)
        assert len(seat.facts("throw")) == EVENINGS * ROLLS
    (folder / "campaign.html").write_text(exported(folder / "data", "html"), encoding="utf-8")
    return folder / "campaign.html"


def milliseconds(browser, page):
    """Until the largest thing on the first screen is painted, and until the whole page has loaded."""
    with closing(browser.new_context(viewport={"width": 390, "height": 844}, offline=True)) as context:
        tab = context.new_page()
        context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        tab.goto(page.as_uri())
        return tab.evaluate("""new Promise(resolve => new PerformanceObserver(paints => resolve([
            paints.getEntries().pop().startTime, performance.getEntriesByType("navigation")[0].duration,
        ])).observe({ type: "largest-contentful-paint", buffered: true }))""")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = write_page(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium"))
        )
        painted, loaded = zip(*(milliseconds(browser, page) for _ in range(RUNS)), strict=True)
        print(f"{page.stat().st_size / 1e6:.1f} MB, with the processor slowed {SLOWED} times")
        for what, times in ("First screen", painted), ("Whole page", loaded):
            print(f"{what}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
