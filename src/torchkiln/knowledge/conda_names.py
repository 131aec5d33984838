"""The packages that conda-forge and PyPI name differently."""

PYPI_NAMES = {
    "antlr-python-runtime": ("antlr4-python3-runtime",),
    "brotli-python": ("brotli",),
    "matplotlib-base": ("matplotlib",),
    "msgpack-python": ("msgpack",),
    "py-opencv": ("opencv-python", "opencv-python-headless"),
    "pytables": ("tables",),
    "python-flatbuffers": ("flatbuffers",),
    "python-graphviz": ("graphviz",),
    "python-tzdata": ("tzdata",),
    "python-xxhash": ("xxhash",),
    "pytorch": ("torch",),
}
CONDA_NAMES = {pypi: conda for conda, names in PYPI_NAMES.items() for pypi in names}
