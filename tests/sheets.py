"""Reading a sheet by the keys of the table file."""

from rules import catalogue


def group_of(sheet, key):
    """One group's values as a table file spells them, secrets included."""
    kind = catalogue.group_called(sheet.game, key)
    return {name: kind.spelt(value) for name, value in sheet.with_secrets.values(kind).items()}


def set_by_hand(box, seat, key, name, value):
    """An edit that no play makes, as a table file's is."""
    sheet = box.campaign.table.sheet(seat)
    kind = catalogue.group_called(sheet.game, key)
    box.campaign.edit(sheet.set(kind, name, None if value is None else kind.parse(name, value)))


def values(box):
    """Every value on every sheet, by the character's name, the group and its own name."""
    table = box.campaign.table
    keys = {each.key for each in catalogue.groups(table.game) if each.by_hand}
    return {
        (table.sheet_of(who).with_secrets.name, key, name): value
        for who, groups in table.stored.items()
        for key in groups.keys() & keys
        for name, value in group_of(table.sheet_of(who), key).items()
    }
