"""The Forecast page and its charts."""
