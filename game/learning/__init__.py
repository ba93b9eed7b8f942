"""Learning methods on arrays and plain structs, with no knowledge of the game."""
