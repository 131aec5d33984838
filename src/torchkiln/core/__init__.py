"""What every other folder needs: errors, settings, platforms, files, processes and image references."""
