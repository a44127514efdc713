"""A journey in the window."""
