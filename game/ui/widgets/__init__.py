"""Drawing panels, and one focus model for keys and mouse."""
