# What `adopt` knows of packages. Names are PyPI's, normalised, unless a table says otherwise. Lists take globs.

# Packages that the entry or the image supplies.
with_torch: ["nvidia-cu*-cu1[0-9]", "nvidia-nccl-cu1[0-9]", "nvidia-nv[jst]*-cu1[0-9]", "nvidia-cuda-*", nvidia-cublas,
  nvidia-cufft, nvidia-cufile, nvidia-curand, nvidia-cusolver, nvidia-cusparse, nvidia-nvjitlink, nvidia-nvtx,
  cuda-toolkit, cuda-bindings, cuda-pathfinder, triton, pytorch-triton, torchtriton]
# detectron2 accepts only a few releases of these.
with_detectron2: [fvcore, iopath, black]
installers: [pip, setuptools, wheel, uv, poetry, pipenv, virtualenv, openmim, "conda", "conda-*", mamba, "anaconda-*",
  pkg-resources, distribute]
# These exist only for another system or an older Python, or only inside a conda or Ubuntu installation.
foreign: [dataclasses, enum34, typing, pathlib, argparse, futures, pywin32, pypiwin32, pywinpty, wincertstore,
  win-inet-pton, appnope, "pyobjc*", mkl-fft, mkl-random, mkl-service, python-apt, dbus-python, distro-info,
  unattended-upgrades, libmambapy, menuinst]

renamed:
  pytorch: torch
  sklearn: scikit-learn
  skimage: scikit-image
  pil: pillow
  pillow-simd: pillow
  cv2: opencv-python-headless
  pycocotools-windows: pycocotools

# Compiled against torch, or with no wheels, so that they need a source build. `since` and `before` limit a row.
compiled:
  mmcv: {since: "2", env: {MMCV_WITH_OPS: "1"}}
  mmcv-full: {env: {MMCV_WITH_OPS: "1"}}
  torch-scatter: {}
  torch-sparse: {}
  torch-cluster: {}
  torch-spline-conv: {}
  flash-attn: {env: {FLASH_ATTENTION_FORCE_BUILD: "TRUE"}}
  natten: {}
  inplace-abn: {}
  spatial-correlation-sampler: {}
  pytorch3d: {git: "https://github.com/facebookresearch/pytorch3d.git", tagged: true}
  # `pip freeze` gives these a version, but PyPI lacks them or has something else under the name.
  clip: {since: "1", git: "https://github.com/openai/CLIP.git"}
  panopticapi: {git: "https://github.com/cocodataset/panopticapi.git"}
  pycocotools: {before: "2.0.7"}
  fasttext: {}
  polygon3: {}
  pydensecrf: {}
  cython-bbox: {}

# PyPI has only the source of these, which needs libraries that conda-forge builds them with.
from_conda: [gdal]
# These come from a checkout or a download. PyPI lacks them, or has something else under the name.
not_on_pypi: [apex, multiscaledeformableattention, "??-core-web-*", "??-core-news-*", adelaidet, detectron2-densepose,
  densepose, mask2former, pointnet2, pointnet2-ops, nvdiffrast, tinycudann]
# detectron2's tutorial pins a PyYAML from before it had Linux wheels, and many projects copy that.
wheels_since: {pyyaml: "5.4"}

# The package in a git repository, where it is not named after the repository or its subdirectory.
repositories:
  cocoapi/pythonapi: pycocotools
  detectron2/densepose: detectron2-densepose
  lvis-api: lvis
  pytorch-image-models: timm
  mmdetection: mmdet
  mmdetection3d: mmdet3d
  open-clip: open-clip-torch
  segment-anything-2: sam-2
  sam2: sam-2
  layout-parser: layoutparser
  flash-attention: flash-attn
  pytorch-scatter: torch-scatter
  pytorch-sparse: torch-sparse
  pytorch-cluster: torch-cluster
  pytorch-geometric: torch-geometric
  vision: torchvision
  pytorch: torch
not_detectron2_forks: [detectron2-backbone, detectron2-pipeline]

# Modules that code often imports without declaring them. No other name is guessed.
modules:
  {albumentations: albumentations, av: av, easydict: easydict, einops: einops, fairscale: fairscale, ftfy: ftfy,
   h5py: h5py, imageio: imageio, imagesize: imagesize, kornia: kornia, lvis: lvis, networkx: networkx, nltk: nltk,
   numba: numba, pandas: pandas, psutil: psutil, regex: regex, requests: requests, scipy: scipy, seaborn: seaborn,
   shapely: shapely, skimage: scikit-image, sklearn: scikit-learn, tensorboardX: tensorboardx, timm: timm,
   transformers: transformers, trimesh: trimesh, wandb: wandb, yaml: pyyaml, PIL: pillow, tqdm: tqdm,
   matplotlib: matplotlib, pycocotools: pycocotools, omegaconf: omegaconf, hydra: hydra-core, yacs: yacs,
   termcolor: termcolor, tabulate: tabulate, fvcore: fvcore, iopath: iopath, cloudpickle: cloudpickle,
   numpy: numpy, torchaudio: torchaudio}
# From detectron2's setup.py, the same at v0.6 and on main.
detectron2_requires:
  {pillow: ">=7.1", pycocotools: ">=2.0.2", omegaconf: ">=2.1", hydra-core: ">=1.1", yacs: ">=0.1.8", termcolor: ">=1.1",
   tqdm: ">4.29.0", matplotlib: "", tabulate: "", cloudpickle: "", fvcore: "", iopath: "", pyyaml: "", numpy: ""}

# conda's names.
conda:
  # Beyond those in knowledge/conda_names.py
  on_pypi:
    opencv: opencv-python-headless
    py-opencv: opencv-python-headless
    pytorch-cpu: torch
    pytorch-gpu: torch
    torchvision-cpu: torchvision
    pytorch-scatter: torch-scatter
    pytorch-sparse: torch-sparse
    pytorch-cluster: torch-cluster
    pytorch-spline-conv: torch-spline-conv
    pytorch-geometric: torch-geometric
    pyg: torch-geometric
    ignite: pytorch-ignite
    geopandas-base: geopandas
    seaborn-base: seaborn
    dask-core: dask
    pyqt: pyqt5
    python-fastjsonschema: fastjsonschema
    python-lmdb: lmdb
    python-wget: wget
    faiss: faiss-cpu
  # Parts of CUDA and of torch's own build.
  stack: [cuda, "cuda-*", "cudatoolkit*", cudnn, nccl, "libcu[bdfprs][ablnfiotp]*", "libnpp*", "libnv*", "nsight-*",
    "gds-tools", "magma*", "mkl*", "intel-*", blas, pytorch-cuda, pytorch-mutex, cpuonly, libtorch, torchtriton,
    "cuda[0-9]*", "nvcc-*", python-abi]
  compilers: ["gcc*", "gxx*", "gfortran*", "binutils*", "*-compiler", compilers, "sysroot-*", "kernel-headers-*", make]
  # Programs and libraries that have no package of that name on PyPI, or only one that needs a compiler.
  native: ["_*", "lib*", "xorg-*", "*-cpp", "aws-c*", "font-*", "fonts-*", "gst*", "qt[-0-9]*", "r-*", "ld-impl-*",
    "*-linux-64", "*-win-64", "*-osx-*", "m2w64-*", "msys2-*", "vs20*", "vc", "vc14-*", "xcb-*", "*-devel",
    alsa-lib, aom, attr, blosc, boost, brotli-bin, brunsli, bzip2, c-ares, "c-blosc*", ca-certificates, cairo, cfitsio,
    cgal, charls, colmap, cub, curl, cyrus-sasl, dav1d, dbus, eigen, expat, ffmpeg, fftw, fmt, fontconfig, freeglut,
    freetype, freexl, fribidi, gdal, gdk-pixbuf, geos, geotiff, gettext, gflags, giflib, git, git-lfs, glew, glib,
    glib-tools, glog, gmp, gnutls, graphite2, graphviz, gsl, harfbuzz, hdf4, hdf5, icu, imagemagick, jasper, jbig, jpeg,
    json-c, jxrlib, kealib, keyutils, krb5, lame, lcms2, leptonica, lerc, llvm-openmp, lz4-c, lzo, mesalib, metis, mpc,
    mpfr, mpi, mpich, mpg123, "mysql-*", ncurses, nettle, nodejs, nspr, nss, nvidiacub, ocl-icd, openblas, openh264,
    openjdk, openjpeg, openmpi, openssl, p11-kit, pandoc, pango, pcre, pcre2, perl, pixman, poppler, poppler-data,
    postgresql, proj, pthread-stubs, "pulseaudio*", pugixml, qhull, qt, rav1e, re2, readline, rhash, rust, s2n, sleef,
    snappy, sqlite, suitesparse, svt-av1, tbb, tesseract, tiledb, tk, tzcode, tzdata, ucrt, unzip, wget, winpty, x264,
    x265, xerces-c, xz, yaml, zeromq, zfp, zlib, zlib-ng, zstd, pybind11-abi, reproc, double-conversion]
  not_native: [librosa, libcst, libclang, libtmux, liblinear, libpysal, libarchive-c]
  # In a full export, these are there because someone asked for them.
  asked_for: [gdal, colmap, suitesparse, tesseract, graphviz, imagemagick, openjdk]
  # In a full export, these Python packages are there because conda, torch or torchvision needed them.
  dragged_in: [brotli, brotlipy, certifi, cffi, chardet, charset-normalizer, cryptography, filelock, fsspec, gmpy2, idna,
    jinja2, markupsafe, mpmath, olefile, pycparser, pyopenssl, pysocks, six, sympy, typing-extensions, urllib3, sip,
    pyqt5, pyqt5-sip, "pyqt-*", pyqtchart, pyqtwebengine, ply, zstandard, pycosat, ruamel-yaml-conda, numpy-base,
    "backports*", "*-base"]

# Debian's and Ubuntu's names. The images are Debian 12.
debian:
  renamed:
    libgl1-mesa-glx: libgl1
    libegl1-mesa: libegl1
    libgles2-mesa: libgles2
    libjpeg-turbo8: libjpeg62-turbo
    libjpeg8: libjpeg62-turbo
    libjpeg-turbo8-dev: libjpeg-dev
    libjpeg8-dev: libjpeg-dev
    libpng12-dev: libpng-dev
    libtiff5: libtiff6
    libz-dev: zlib1g-dev
    libav-tools: ffmpeg
    libopenblas-base: libopenblas0
  # They set up the machine or compile, which the lock and the build stages now do.
  tools: [build-essential, "gcc*", "g++*", "gfortran*", "clang*", make, "cmake*", ninja-build, ccache, pkg-config,
    autoconf, automake, libtool, patchelf, git, git-lfs, wget, curl, ca-certificates, sudo, "gnupg*", dirmngr,
    software-properties-common, apt-utils, apt-transport-https, "lsb-*", "vim*", nano, "emacs*", tmux, screen, byobu,
    htop, zsh, less, "openssh-*", ssh, "linux-headers-*", "ubuntu-*", "docker*", "language-pack-*"]
  cuda: ["cuda*", "libcudnn*", "libnccl*", "libcublas*", "libnvinfer*", "nvidia-*", "libnvidia-*", "tensorrt*"]
  # A library's name holds its version, which differs between releases. These are Debian 12's.
  libraries: [libasound2, libatlas3-base, libblas3, libbz2-1.0, libcairo2, libdbus-1-3, libegl1, libexpat1, libffi8,
    libfontconfig1, libfreetype6, libgcc-s1, libgeos-c1v5, libgfortran5, libgl1, libgles2, libglfw3, libglib2.0-0,
    libglvnd0, libglx0, libgomp1, libgtk-3-0, libgtk2.0-0, libice6, libjpeg62-turbo, liblapack3, libmagic1, libnss3,
    libnuma1, libopenblas0, libopengl0, libopenjp2-7, libosmesa6, libpango-1.0-0, libpangocairo-1.0-0, libpng16-16,
    libportaudio2, libpq5, libsm6, libsndfile1, libsqlite3-0, libssl3, libstdc++6, libtiff6, libturbojpeg0,
    libusb-1.0-0, libvips42, libvulkan1, libwebp7, libx11-6, libx11-xcb1, libxau6, libxcb-xinerama0, libxcb1,
    libxcursor1, libxdmcp6, libxext6, libxfixes3, libxi6, libxinerama1, libxkbcommon-x11-0, libxkbcommon0, libxml2,
    libxrandr2, libxrender1, libxslt1.1, libxt6, libxtst6, libxxf86vm1, libzbar0]
  absent: [libjasper-dev, libavresample-dev, libdc1394-22-dev, libgfortran3, qt5-default, "libqt4*", "libcurl3*",
    ttf-mscorefonts-installer, unrar, libtbb2]
