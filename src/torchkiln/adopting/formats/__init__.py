"""One reader for each format. They record what a file says, and decide nothing."""
