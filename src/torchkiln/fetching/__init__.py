"""HTTP, mirrors, the download cache, and the programs that torchkiln installs for itself."""
