"""What each command does, as plain functions that print nothing."""
