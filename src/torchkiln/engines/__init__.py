"""Docker, Podman and the embedded engine, behind one protocol."""
