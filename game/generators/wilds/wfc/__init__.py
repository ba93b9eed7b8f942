"""Wilds by wave function collapse, and the same on any grid."""
