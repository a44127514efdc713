"""Creature powers, which are borrowed from BRP Universal Game Engine."""
