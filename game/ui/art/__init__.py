"""Everything that is drawn, drawn by code at the window's own size and cached."""
