"""Loot and the purse, and the dialogs that move things."""
