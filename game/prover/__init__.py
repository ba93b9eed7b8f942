"""Proof that a level can be won: two graphs over its lever states, and a replay."""
