ANALYSIS_VERSION = "1"
"""Analyses are stored under this. Raise it when a detector, a model or the encoder changes."""
