"""Errors, paths, seeds, files and compilation: what every other layer stands on."""
