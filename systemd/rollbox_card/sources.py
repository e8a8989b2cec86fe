"""Fetching the source of every package in a card's list."""

import sys
from pathlib import Path

from rollbox_card import debian
from rollbox_card.host import BuildError, run
from rollbox_card.packages import Package


def fetch(listing: Path, folder: Path) -> None:
    """Download all that can be had, and then fail with the name of each source that could not."""
    wanted = _listed_in(listing)
    wheels = {source for source in wanted if "==" in source}
    folder.mkdir(parents=True, exist_ok=True)
    missing = _from_debian(wanted - wheels, folder) | _from_pip(wheels, folder)
    if missing:
        causes = ("\n    ".join([f"  {source}", *missing[source]]) for source in sorted(missing))
        summary = f"{len(missing)} of the {len(wanted)} sources could not be fetched:"
        raise BuildError("\n".join([summary, *causes, f"The rest are in {folder}."]))


def _listed_in(listing: Path) -> set[str]:
    rows = [line.split("\t") for line in listing.read_text(errors="replace").splitlines() if "\t" in line]
    if not rows or any(len(row) != len(Package._fields) for row in rows):
        raise BuildError(f"{listing} is not a card's packages.txt")
    return {source for row in rows for source in Package(*row).sources.split()}


def _from_debian(sources: set[str], folder: Path) -> dict[str, list[str]]:
    """The list does not say which suite a source is in, so what the first lacks is sought in the second."""
    missing: dict[str, list[str]] = {source: [] for source in sources}
    for suite in (debian.SUITE, debian.FIRMWARE_SUITE):
        complaints = debian.fetch_sources(suite, set(missing), folder)
        missing = {
            source: [*missing[source], f"In {suite}: {_first_error(complaint)}"]
            for source, complaint in complaints.items()
        }
    return missing


def _from_pip(sources: set[str], folder: Path) -> dict[str, list[str]]:
    missing = {}
    for source in sorted(sources):
        options = ("--no-deps", "--ignore-requires-python", f"--no-binary={source.partition('==')[0]}")
        try:
            run(sys.executable, "-m", "pip", "download", *options, "--dest", folder, source)
        except BuildError as error:
            missing[source] = [_first_error(str(error))]
    return missing


def _first_error(complaint: str) -> str:
    """apt and pip both put warnings before the line that gives the cause."""
    errors = (line for line in complaint.splitlines() if line.startswith(("E: ", "ERROR: ")))
    return next(errors, complaint.strip())
