"""The games that a campaign can play."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from weregild.core.game import Game

GAMES = {"brp": "Middle-earth BRP", "tor": "The One Ring", "fall": "Heroes of the Fall"}


@cache
def load_game(game_id: str) -> "Game[Any]":
    """Imports only the game that is wanted, to keep start-up short."""
    game: Game[Any] = import_module(f"weregild.games.{game_id}.game").GAME
    return game
