"""Underbloom's internals. The public API is the `underbloom` module."""
