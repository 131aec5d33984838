"""The base image: pulled, chosen by the user, or bootstrapped from Debian's packages."""
