"""Levels and replays as text."""
