"""Underbloom's internals. The public API is the `underbloom` module."""

__version__ = "0.1.0"
