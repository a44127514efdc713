"""Weregild: a character and combat manager for tabletop role-playing games.

The command line is the public interface. These modules are internal and may change.
"""

__version__ = "0.1.0"
