"""Charms on screen: their cards, the bough, writing one, and their signs in a level."""
