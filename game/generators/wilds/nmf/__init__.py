"""Levels as sums of parts, factored from the output of other generators (Shaker and Abou-Zleikha 2014)."""
