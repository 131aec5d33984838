"""The lock format, and whether a lock is stale."""
