"""A short broadcast that the project draws for itself, and the demo that is run on it."""
