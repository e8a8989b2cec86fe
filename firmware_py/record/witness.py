"""The record no longer asks how far the spool has got."""

from typing import NamedTuple


class Printed(NamedTuple):
    first_hash: str = ""
    n: int = 0
