"""Runs the probe in an image and judges its report."""
