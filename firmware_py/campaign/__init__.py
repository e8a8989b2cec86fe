"""The box's campaigns, and the one that is open."""
