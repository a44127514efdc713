"""The rules service: every change to a campaign goes through it."""
