"""The rules of play: tiles, levels and one deterministic tick."""
