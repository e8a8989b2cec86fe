"""Storypath, as in Scion's second edition. docs/play/storypath.md lists our rulings and sources."""
