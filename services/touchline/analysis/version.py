ANALYSIS_VERSION = "2"
"""Analyses are stored under this. Raise it when a detector, a model or the encoder changes."""
