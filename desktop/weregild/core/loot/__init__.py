"""Loot, the party’s purse, and handing things over."""
