"""Cuts and dissolves."""
