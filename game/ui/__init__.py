"""The screen, keys and sound: the only code that uses pygame."""
