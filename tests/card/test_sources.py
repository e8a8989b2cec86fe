"""`make card-sources`, on a few rows of the card's list. It uses the mirrors, as the build does."""

import subprocess
import sys

import pytest

from tests.systemd import REPO

NO_SUCH_VERSIONS = ("netbase=0.0.0-1", "smbus2==0.0.0.1")


def fetch(folder, rows):
    (folder / "packages.txt").write_text("".join(rows), newline="\r\n")
    command = [sys.executable, REPO / "systemd/make_card.py", folder, "--sources", folder / "packages.txt"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def rows(workshop):
    """A small package of Debian's, and one of Python's."""
    listed = (workshop.boot / "packages.txt").read_text().splitlines(keepends=True)
    return [row for row in listed if row.startswith(("netbase\t", "smbus2\t"))]


def fetched(folder):
    return {path.name.replace("-", "_").partition("_")[0] for path in folder.glob("sources/*.tar.*")}


def test_it_finishes_when_every_source_is_there(tmp_path, rows):
    result = fetch(tmp_path, rows)
    assert (result.returncode, fetched(tmp_path)) == (0, {"netbase", "smbus2"}), result.stderr


def test_it_fetches_the_rest_and_then_fails_with_the_name_of_each_missing_source(tmp_path, rows):
    result = fetch(tmp_path, [f"gone\t0\tMIT\t{' '.join(NO_SUCH_VERSIONS)}\n", *rows])
    named = [line.strip() for line in result.stderr.splitlines() if line.startswith("  ") and line[2] != " "]
    assert (result.returncode, tuple(named)) == (1, NO_SUCH_VERSIONS), result.stderr
    assert fetched(tmp_path) == {"netbase", "smbus2"}


@pytest.mark.parametrize("text", ["", "arm_64bit=1\n", "two\tcolumns\n"])
def test_another_file_is_not_taken_for_an_empty_list(tmp_path, text):
    result = fetch(tmp_path, [text])
    assert result.returncode == 1 and "is not a card's packages.txt" in result.stderr
