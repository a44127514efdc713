"""Grappling, which is borrowed from BRP Universal Game Engine."""
