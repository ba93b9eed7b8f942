"""Reading a level from pictures of it being played, by matching a tile sheet (Guzdial and Riedl 2016)."""
