"""Spells, and the power points that pay for them."""
