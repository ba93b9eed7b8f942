"""A simulated newcomer, who plays a level through the real engine with human delay, noise and ignorance."""
