"""The rules alone, to be followed beside the errata."""
