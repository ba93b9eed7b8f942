"""The wilds: levels grown by models that learned from examples."""
