"""Charms: cards that a sequence-to-sequence model completes, and what they do when worn."""
