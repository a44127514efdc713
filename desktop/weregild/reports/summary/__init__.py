"""An episode's summary, for the moment that it is in: prepared, running or finished."""
