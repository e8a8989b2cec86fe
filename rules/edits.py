"""The table file and the panel are two ways to edit the same value. This decides between them."""


def file_or_panel(*, in_file: int | None, was_in_file: int | None, at_panel: int) -> int:
    """A value that has changed in the file since the panel set its own wins. Otherwise the panel's stands."""
    return at_panel if in_file is None or in_file == was_in_file else in_file
