"""Functional scaffolding (Hoover, Togelius and Yannakakis 2015): a level as music, composed voice by voice."""
