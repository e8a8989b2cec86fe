"""The order of a story's rows and columns, and who is named for a best roll."""

from types import SimpleNamespace

import pytest

from firmware_py.export.story import Story, Who
from firmware_py.export.totals import Evening
from firmware_py.record.outcomes import Outcome
from rules import catalogue
from tests.firmware_py.test_html_export import parsed

GAME = catalogue.DEFAULT
LABEL, WORDS = next(iter(catalogue.load(GAME).highlights.items()))


def story_of(*plays):
    """Each play is an evening's only one, on the slip of that number. A tally is a label, name and amount."""
    evenings = [Evening(number) for number in range(1, len(plays) + 1)]
    for evening, tallies in zip(evenings, plays, strict=True):
        evening.add(Outcome(evening.number, evening.number, GAME, tallies=[(*t, None) for t in tallies]))
    return Story(SimpleNamespace(table=lambda game: catalogue.table(game, {})), GAME, evenings)


@pytest.mark.parametrize(("of", "best"), [(None, "Bo & Cy 5 #0002"), (Who("Al"), "5 #0003")])
def test_a_best_is_the_first_slips_to_reach_it_and_is_shared_only_by_equals_on_that_slip(of, best):
    tie = [(LABEL, "Bo", 5), (LABEL, "Cy", 5), (LABEL, "Di", 4)]
    story = story_of([(LABEL, "Al", 3)], tie, [(LABEL, "Al", 5)])
    assert parsed("".join(story.highlights(of))).text == f"{WORDS} {best}"


@pytest.mark.parametrize(("amount", "rows"), [(-1, 0), (0, 0), (1, 1)])
def test_a_best_must_be_above_0(amount, rows):
    assert len(list(story_of([(LABEL, "Al", amount)]).highlights())) == rows


def test_rows_go_by_name_and_columns_by_length_and_the_tables_own_tallies_come_after():
    tallies = [("Aaaa", "Bo", 1), ("Zz", "Al", 1200), ("Yy", "Bo", 3), ("Ties", "", 4)]
    shown = parsed("".join(story_of(tallies).in_numbers()))
    assert shown.texts("tr") == ["Yy Zz Aaaa", "Al 0 1,200 0", "Bo 3 0 1"]
    assert shown.texts("p") == ["Ties 4"]
