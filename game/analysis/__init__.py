"""Measures of a level."""
