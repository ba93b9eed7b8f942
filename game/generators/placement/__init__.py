"""Pollen and seeds, placed on any level by a convolutional network."""
