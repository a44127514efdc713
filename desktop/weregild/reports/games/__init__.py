"""Each game's sheet, card and column of the party's page."""
