"""A form as it is typed: its state, its buttons and its looks. `pages/form.py` is its page."""
