"""Characters in and out of a campaign."""
