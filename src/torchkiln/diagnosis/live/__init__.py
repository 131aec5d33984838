"""Examines a live Python, on this machine or in an image."""
