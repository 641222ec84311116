"""Touchline: highlight reels from soccer broadcasts."""
