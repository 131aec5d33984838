"""The OCI image format: blobs, layers, layouts, and the image store in the cache."""
