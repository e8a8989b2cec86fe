"""What is typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Roller, Side, Team
from rules.rustbelt.ledger import Remembered
from rules.seating import enter_seat, seat_field
from rules.steps import Button, Fact, Field, Pick, Procedure, Ready, Show, Switch, T
from rules.table import SEATS, Table
from rules.words import Row, Text

ATTRIBUTES = ("Tough", "Savvy", "Grizzled", "Slick", "Thorough", "Personable", "Cagey", "Uncanny")
UNNAMED = "Attribute"
_DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_AS_BEFORE = -1  # a default that no digit picks


def pick(name: str, title: str, options: Mapping[T, tuple[str, str]], if_none: str) -> Procedure[T | None]:
    if not options:
        yield Show((Text(if_none),))
        return None
    picked: int = yield Pick(name, title, tuple(options.values()))
    return list(options)[picked]


def enter_roller(
    table: Table, seat: int, key: str, before: Remembered | None = None, prefer: str = ""
) -> Procedure[Roller]:
    scores = table.scores(seat, "attributes")
    first_time = Remembered(seat, next(iter(scores), UNNAMED), 5, 0)
    _, name, score, advantage = before or table.sheet(seat).read(ledger.LAST_ROLL) or first_time
    name = prefer if prefer in scores else name
    name, score = yield from _enter_attribute(table, seat, key, name, score)
    advantage = yield Field(f"{key} advantage", "Advantage", advantage, short="Adv")
    return Roller(seat, table.name(seat), score, advantage, name)


def _enter_attribute(table: Table, seat: int, key: str, name: str, score: int) -> Procedure[tuple[str, int]]:
    """By name if the table file gives this seat any. GIVE moves on to more names, then to a typed score."""
    scores = table.scores(seat, "attributes")
    name, score = (name, scores[name]) if name in scores else (UNNAMED, score)
    # The book's eight keep their digits whatever order the file has them in.
    names = [*ATTRIBUTES, *(each for each in scores if each not in ATTRIBUTES)]
    pages = [
        page
        for start in range(0, len(names), len(_DIGITS))
        if (page := {d: each for d, each in zip(_DIGITS, names[start:], strict=False) if each in scores})
    ]
    modes = [*("names" if i == 0 else "more" for i in range(len(pages))), "score", "11+"]
    mode = yield Switch(f"{key} mode", Button.GIVE, (*modes[1:], modes[0]), correctable=True)
    field = Field(
        f"{key} attribute", UNNAMED, score, short="Attr", correctable=True, caption=table.name(seat)
    )
    if mode >= len(pages):
        typed = replace(field, allowed=range(1, 11), zero_is_ten=True)
        if modes[mode] == "11+":
            typed = replace(field, allowed=range(100))
        return UNNAMED, (yield typed)
    options = {digit: (each, scores[each]) for digit, each in pages[mode].items()}
    legend = " ".join(f"{digit}{each[:3]}" for digit, each in pages[mode].items())
    default = next((digit for digit, each in pages[mode].items() if each == name), _AS_BEFORE)
    values = {_AS_BEFORE: (name, score), **options}
    words = {digit: (each, str(value)) for digit, (each, value) in values.items()}
    picked = replace(field, name=f"{key} pick {mode}", default=default, allowed=tuple(options))
    return values[(yield replace(picked, legend=legend, words=words))]


def _if_same(seat: int, before: Remembered | None) -> Remembered | None:
    """A rematch's numbers are not offered to a seat that was not in it."""
    return before if before and before.seat == seat else None


def enter_allies(
    table: Table,
    team: Team,
    key: str,
    taken: Sequence[int] = (),
    before: Sequence[Remembered] = (),
    reserved: int = 0,
) -> Procedure[Team]:
    """PUSH adds an ally, for as long as there are seats beyond those `reserved` for sides to come."""
    while len(used := [*taken, *(roller.seat for roller in team)]) < len(SEATS) - reserved:
        ally = f"{key} ally {len(team)}"
        again = before[len(team)] if len(team) < len(before) else None
        if not (yield Switch(ally, Button.PUSH, ("ally", "no ally"), default=int(again is not None))):
            break
        seat = yield seat_field(f"{ally} seat", again.seat if again else None, taken=used, caption="Ally")
        team = (*team, (yield from enter_roller(table, seat, ally, _if_same(seat, again))))
    return team


def enter_teams(
    table: Table, roles: Sequence[str], *, more: bool, before: Sequence[Sequence[Remembered]] = ()
) -> Procedure[list[Team]]:
    """A side for each role, then as many more as are typed if `more` allows."""
    teams: list[Team] = []
    while len(teams) < len(roles) or more:
        place = len(teams)
        taken = [roller.seat for team in teams for roller in team]
        needed = place < len(roles)
        if len(taken) == len(SEATS):
            break
        key = f"side {place + 1}"
        again = before[place] if place < len(before) else ()
        if again and not needed and (yield Switch(f"{key} dropped", Button.GIVE, ("end here", "restore"))):
            again, before = (), ()
        caption = roles[place] if needed else key.capitalize()
        default = again[0].seat if again else None
        seat = yield seat_field(f"{key} seat", default, taken=taken, caption=caption, optional=not needed)
        if seat is None:
            break
        first = yield from enter_roller(table, seat, key, _if_same(seat, again[0] if again else None))
        teams.append((yield from enter_allies(table, (first,), key, taken, again, len(roles[place + 1 :]))))
    return teams


def enter_team(table: Table, seat: int, before: Remembered | None = None) -> Procedure[Team]:
    roller = yield from enter_roller(table, seat, "side", before)
    return (yield from enter_allies(table, (roller,), "side"))


def enter_checker(table: Table) -> Procedure[Team]:
    return (yield from enter_team(table, (yield from enter_seat(table))))


def challenge_field(default: int, lowest: int = 1) -> Field:
    return Field("challenge", "Challenge", default, range(lowest, 100), short="Chall", correctable=True)


def enter_casting(table: Table, *, rust_rolls: bool) -> Procedure[tuple[Team, int, int, int]]:
    """The casters, the Challenge, the down-payment and the Rust level."""
    seat = yield from enter_seat(table)
    roller = yield from enter_roller(table, seat, "caster", prefer="Uncanny")
    team = yield from enter_allies(table, (roller,), "caster")
    challenge = yield challenge_field(table.sheet(seat).read(ledger.LAST_MAGIC))
    paid = yield Field("paid", "Down-payment", 0, range(100), correctable=True, new_row=True)
    level = table.read(ledger.RUST_LEVEL)
    if rust_rolls:
        level = yield Field("rust", "Rust level", level, range(100), correctable=True)
    return team, challenge, paid, level


def enter_extra(what: str, side: Side, so_far: int) -> Procedure[int]:
    extra: int = yield Field("extra", "Extra points", 0, range(100), caption=side.name)
    yield Ready("Push further?", notes=(Row(what, str(so_far + extra)),))
    if extra:
        yield Fact("extra", (Text(f"{side.name}:  PUSH  for {extra} extra"),), {"extra": extra})
    return extra


def enter_shares(side: Side, price: int) -> Procedure[dict[Roller, int]]:
    """What each member pays. The first pays whatever the allies do not."""
    first, *allies = side.team
    shares = {first: price}
    for ally in allies:
        allowed = range(shares[first] + 1)
        shares[ally] = yield Field(f"share {ally.seat}", "Share", 0, allowed, new_row=True, caption=ally.name)
        shares[first] -= shares[ally]
    yield Ready(f"Split Price {price}", notes=(Row(first.name, f"pays {shares[first]}"),))
    return shares


def enter_booking(table: Table, title: str, *, suggest: bool) -> Procedure[tuple[int, str, int]]:
    """The seat, the kind and the amount."""
    seat = yield from enter_seat(table)
    kinds = dict(enumerate(ledger.KINDS, 1))
    legend = " ".join(f"{digit}={name}" for digit, name in kinds.items())
    words = {digit: ("Kind", name) for digit, name in kinds.items()}
    kind = yield Field(
        "kind", "Kind", None, tuple(kinds), caption=table.name(seat), legend=legend, words=words
    )
    owed = table.sheet(seat).read(ledger.OWED) if suggest else 0
    amount = yield Field("amount", "Amount", owed or None, range(1, 1000))
    yield Ready(title)
    return seat, kinds[kind], amount
