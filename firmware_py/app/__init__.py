"""The box put together: its devices, its pages and the campaign that is open."""
