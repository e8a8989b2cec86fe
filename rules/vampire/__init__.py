"""Vampire: The Masquerade, fifth edition. docs/play/vampire.md lists our rulings and sources."""
