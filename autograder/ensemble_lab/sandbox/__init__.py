"""Confining student code on Linux, and proving at each start that it is confined."""
