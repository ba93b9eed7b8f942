"""Flowers: their genome, breeding, painting, species and pressed PNGs."""
