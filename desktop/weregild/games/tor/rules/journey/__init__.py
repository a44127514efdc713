"""Journeys: the route, the roles, the marches and their events."""
