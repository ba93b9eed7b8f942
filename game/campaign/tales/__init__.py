"""Tales: plots learned from tellings, and followed through a descent."""
