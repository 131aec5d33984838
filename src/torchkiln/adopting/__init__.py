"""From the files of a project as it stands to an entry of a matrix."""
