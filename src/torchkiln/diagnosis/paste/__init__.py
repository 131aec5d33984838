"""Reads text as people paste it."""
