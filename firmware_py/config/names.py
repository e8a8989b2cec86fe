"""When two names, of characters or of campaigns, are the same."""

import unicodedata

MAX_NAME = 40


def name_key(name: str) -> str:
    """Letter case, spacing and Unicode form make no difference."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return "".join(folded.split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def alike(one: str, other: str) -> bool:
    """Whether one may be the other with its spelling mended."""
    from difflib import SequenceMatcher

    first, second = (unicodedata.normalize("NFD", name_key(name)) for name in (one, other))
    return SequenceMatcher(None, first, second).ratio() >= 0.85
