ANALYSIS_VERSION = "3"
"""Analyses are stored under this. Raise it when a detector, a model or the encoder changes."""
