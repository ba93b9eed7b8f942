"""Wilds from a learned grammar of shapes (Guzdial and Riedl 2016)."""
