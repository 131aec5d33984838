"""Turns requirements into locked files: conda-forge, PyPI, wheel indexes, Debian and source builds."""
