"""Scores from the live key."""
