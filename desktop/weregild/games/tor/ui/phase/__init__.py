"""The Fellowship Phase on the board."""
