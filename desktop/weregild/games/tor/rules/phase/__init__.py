"""The Fellowship Phase, which is an episode."""
