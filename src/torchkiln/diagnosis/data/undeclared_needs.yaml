# What the early releases of a package need and do not declare, so that a pin to one of them must ask for it too.
# Each package has its first release that does without.
numpy<2: {scipy: 1.13, scikit-learn: 1.4.2, scikit-image: 0.23.1, matplotlib: 3.8.4, pandas: 2.2.2, shapely: 2.0.4}
# These import pkg_resources.
setuptools<$SETUPTOOLS_WITHOUT_PKG_RESOURCES: {torchmetrics: 1.0, accelerate: 0.21, mmengine: 0.5, numba: 0.56, librosa: 0.10.2}
