"""The Sprout's trials, on screen."""
