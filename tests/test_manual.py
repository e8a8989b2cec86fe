"""The manual's links, which nothing else would notice breaking."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").rglob("*.md"))


def prose(document):
    return re.sub(r"```.*?```", "", document.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(document):
    """Each relative link or picture, as its file and its anchor."""
    for target in re.findall(r'(?:\]\(|src=")([^\s)"]+)', prose(document)):
        if "://" not in target:
            name, _, anchor = target.partition("#")
            yield (document.parent / name if name else document).resolve(), anchor


def anchors(document):
    """The headings, spelt as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.+)", prose(document), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("document", [*sorted(ROOT.glob("*.md")), *DOCS], ids=lambda path: path.name)
def test_every_link_and_anchor_resolves(document):
    for file, anchor in links(document):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_links_to_the_whole_manual():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert [document.name for document in DOCS if document.resolve() not in linked] == []
