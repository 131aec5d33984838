"""From facts about an environment, and its error messages, to findings."""
