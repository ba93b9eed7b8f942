"""Where levels are raised: the registry of generators, the gate that certifies them, and the worker."""
