"""The Rustbelt, by Marshall Burns. docs/play/rustbelt.md lists our rulings."""
