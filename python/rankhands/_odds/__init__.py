"""Odds: equity, ranges and hand frequencies."""
