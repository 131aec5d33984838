"""What this machine built, tested and published, and the status that follows from it."""
