"""Finds the match's scoreboard, and reads its clock, teams and score."""
