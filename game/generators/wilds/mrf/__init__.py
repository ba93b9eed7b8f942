"""Wilds from a Markov random field."""
