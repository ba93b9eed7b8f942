"""The game without its screen: the garden, descents and saves. Scenes and simulated players send the same actions."""
