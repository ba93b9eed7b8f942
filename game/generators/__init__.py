"""The generators, and the contract that each declares itself by."""
