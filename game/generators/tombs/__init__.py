"""Tombs: caves grown by a cellular automaton whose parameters are levers (Cook et al., Tombs of Tomeria)."""
