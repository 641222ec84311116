"""Refits the small models that ship in `touchline/analysis/models`."""
