"""Astro Inferno, on the Engine of Hell. docs/play/astro-inferno.md lists our rulings and sources."""
