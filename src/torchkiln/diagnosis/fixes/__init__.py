"""The commands that findings propose. Each is checked against what is known of the environment."""
