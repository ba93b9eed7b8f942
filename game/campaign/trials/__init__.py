"""The Sprout's trials, with no screen."""
