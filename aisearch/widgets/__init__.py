"""Notebook widgets, and the offline page that runs the same script."""
