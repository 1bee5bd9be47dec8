"""Runs and keys, in and out of a campaign."""
