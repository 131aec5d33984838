# torch's Linux x86-64 releases. rows.py explains the fields, and sources.yaml the sources.
releases:
  # Those before 1.8 cannot be built. They are here for doctor, and their lists may be incomplete.
  - {version: 1.0.1, torchvision: 0.2.2, pythons: [],
     variants: [cpu, cu90, cu100], source: torch-releases}
  - {version: 1.1.0, torchvision: 0.3.0, pythons: [],
     variants: [cpu, cu90, cu100], source: torch-releases}
  - {version: 1.2.0, torchvision: 0.4.0, pythons: [],
     variants: [cpu, cu92, cu100], pypi_cuda: 10.0, source: torch-releases}
  - {version: 1.3.0, torchvision: 0.4.1, pythons: [], variants: [], source: pypi-wheels}
  - {version: 1.3.1, torchvision: 0.4.2, pythons: [], variants: [], source: pypi-wheels}
  - {version: 1.4.0, torchvision: 0.5.0, torchtext: 0.5.0, pythons: [3.5, 3.6, 3.7, 3.8],
     variants: [cpu, cu92, cu101], pypi_cuda: 10.1, source: torch-releases+torchtext}
  - {version: 1.5.0, torchvision: 0.6.0, torchtext: 0.6.0, pythons: [3.5, 3.6, 3.7, 3.8],
     variants: [cpu, cu92, cu101, cu102], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.5.1, torchvision: 0.6.1, pythons: [3.5, 3.6, 3.7, 3.8],
     variants: [cpu, cu92, cu101, cu102], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.6.0, torchvision: 0.7.0, torchtext: 0.7.0, pythons: [3.6, 3.7, 3.8],
     variants: [cpu, cu92, cu101, cu102], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.7.0, torchvision: 0.8.1, torchaudio: 0.7.0, torchtext: 0.8.0, pythons: [3.6, 3.7, 3.8],
     variants: [cpu, cu92, cu101, cu102, cu110], pypi_cuda: 10.2, source: torch-releases+torchtext+pypi-wheels}
  - {version: 1.7.1, torchvision: 0.8.2, torchaudio: 0.7.2, torchtext: 0.8.1, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu92, cu101, cu102, cu110], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.8.0, torchvision: 0.9.0, torchaudio: 0.8.0, torchtext: 0.9.0, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu102, cu111], unverified_variants: [cu101], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.8.1, torchvision: 0.9.1, torchaudio: 0.8.1, torchtext: 0.9.1, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu101, cu102, cu111], source: torch-releases+torchtext}
  - {version: 1.8.2, torchvision: 0.9.2, torchaudio: 0.8.2, torchtext: 0.9.2, pythons: [3.7, 3.8],
     variants: [cpu, cu102, cu111], lts: true, source: torch-releases+torchtext}
  - {version: 1.9.0, torchvision: 0.10.0, torchaudio: 0.9.0, torchtext: 0.10.0, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu102, cu111], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.9.1, torchvision: 0.10.1, torchaudio: 0.9.1, torchtext: 0.10.1, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu102, cu111], source: torch-releases+torchtext}
  - {version: 1.10.0, torchvision: 0.11.1, torchaudio: 0.10.0, torchtext: 0.11.0, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu102, cu111, cu113], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.10.1, torchvision: 0.11.2, torchaudio: 0.10.1, torchtext: 0.11.1, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu102, cu111, cu113], pypi_cuda: 10.2, source: torch-releases+pypi-wheels}
  - {version: 1.10.2, torchvision: 0.11.3, torchaudio: 0.10.2, torchtext: 0.11.2, pythons: [3.6, 3.7, 3.8, 3.9],
     variants: [cpu, cu111, cu113], unverified_variants: [cu102], pypi_cuda: 10.2, source: torch-releases+pypi-wheels}
  - {version: 1.11.0, torchvision: 0.12.0, torchaudio: 0.11.0, torchtext: 0.12.0, pythons: [3.7, 3.8, 3.9, 3.10],
     variants: [cpu, cu102, cu113, cu115], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.12.0, torchvision: 0.13.0, torchaudio: 0.12.0, torchtext: 0.13.0, pythons: [3.7, 3.8, 3.9, 3.10],
     variants: [cpu, cu102, cu113, cu116], pypi_cuda: 10.2, source: torch-releases+torchtext}
  - {version: 1.12.1, torchvision: 0.13.1, torchaudio: 0.12.1, pythons: [3.7, 3.8, 3.9, 3.10],
     variants: [cpu, cu102, cu113, cu116], pypi_cuda: 10.2, source: torch-releases}
  - {version: 1.13.0, torchvision: 0.14.0, torchaudio: 0.13.0, torchtext: 0.14.0, pythons: [3.7, 3.8, 3.9, 3.10],
     variants: [cpu, cu116, cu117], pypi_cuda: 11.7, source: torch-releases+torchtext}
  - {version: 1.13.1, torchvision: 0.14.1, torchaudio: 0.13.1, pythons: [3.7, 3.8, 3.9, 3.10],
     variants: [cpu, cu116, cu117], pypi_cuda: 11.7, source: torch-releases}
  - {version: 2.0.0, torchvision: 0.15.1, torchaudio: 2.0.1, pythons: [3.8, 3.9, 3.10, 3.11],
     variants: [cpu, cu117, cu118], pypi_cuda: 11.7, source: torch-releases}
  - {version: 2.0.1, torchvision: 0.15.2, torchaudio: 2.0.2, torchtext: 0.15.2, pythons: [3.8, 3.9, 3.10, 3.11],
     variants: [cpu, cu117, cu118], pypi_cuda: 11.7, source: torch-releases+pypi-wheels}
  - {version: 2.1.0, torchvision: 0.16.0, torchaudio: 2.1.0, pythons: [3.8, 3.9, 3.10, 3.11],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.1.1, torchvision: 0.16.1, torchaudio: 2.1.1, pythons: [3.8, 3.9, 3.10, 3.11],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.1.2, torchvision: 0.16.2, torchaudio: 2.1.2, torchtext: 0.16.2, pythons: [3.8, 3.9, 3.10, 3.11],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases+pypi-wheels}
  - {version: 2.2.0, torchvision: 0.17.0, torchaudio: 2.2.0, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.2.1, torchvision: 0.17.1, torchaudio: 2.2.1, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.2.2, torchvision: 0.17.2, torchaudio: 2.2.2, torchtext: 0.17.2, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases+pypi-wheels}
  - {version: 2.3.0, torchvision: 0.18.0, torchaudio: 2.3.0, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.3.1, torchvision: 0.18.1, torchaudio: 2.3.1, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.4.0, torchvision: 0.19.0, torchaudio: 2.4.0, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121, cu124], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.4.1, torchvision: 0.19.1, torchaudio: 2.4.1, pythons: [3.8, 3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121, cu124], pypi_cuda: 12.1, source: torch-releases}
  - {version: 2.5.0, torchvision: 0.20.0, torchaudio: 2.5.0, pythons: [3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121, cu124], pypi_cuda: 12.4, source: torch-releases}
  - {version: 2.5.1, torchvision: 0.20.1, torchaudio: 2.5.1, pythons: [3.9, 3.10, 3.11, 3.12],
     variants: [cpu, cu118, cu121, cu124], pypi_cuda: 12.4, source: torch-releases}
  - {version: 2.6.0, torchvision: 0.21.0, torchaudio: 2.6.0, pythons: [3.9, 3.10, 3.11, 3.12, 3.13],
     variants: [cpu, cu118, cu124, cu126], pypi_cuda: 12.4, source: torch-releases}
  - {version: 2.7.0, torchvision: 0.22.0, torchaudio: 2.7.0, pythons: [3.9, 3.10, 3.11, 3.12, 3.13],
     variants: [cpu, cu118, cu126, cu128], pypi_cuda: 12.6, source: torch-releases}
  - {version: 2.7.1, torchvision: 0.22.1, torchaudio: 2.7.1, pythons: [3.9, 3.10, 3.11, 3.12, 3.13],
     variants: [cpu, cu118, cu126, cu128], pypi_cuda: 12.6, source: torch-releases}
  - {version: 2.8.0, torchvision: 0.23.0, torchaudio: 2.8.0, pythons: [3.9, 3.10, 3.11, 3.12, 3.13],
     variants: [cpu, cu126, cu128, cu129], pypi_cuda: 12.8, source: torch-releases}
  - {version: 2.9.0, torchvision: 0.24.0, torchaudio: 2.9.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu128, cu130], unverified_variants: [cu129], pypi_cuda: 12.8, source: torch-releases}
  - {version: 2.9.1, torchvision: 0.24.1, torchaudio: 2.9.1, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu128, cu130], unverified_variants: [cu129], pypi_cuda: 12.8, source: torch-releases}
  - {version: 2.10.0, torchvision: 0.25.0, torchaudio: 2.10.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu128, cu130], unverified_variants: [cu129], pypi_cuda: 12.8, source: torch-releases}
  - {version: 2.11.0, torchvision: 0.26.0, torchaudio: 2.11.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu128, cu129, cu130], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.12.0, torchvision: 0.27.0, torchaudio: 2.11.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu130, cu132], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.12.1, torchvision: 0.27.1, torchaudio: 2.11.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu129, cu130, cu132], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.13.0, torchvision: 0.28.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu130, cu132], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.14.0, torchvision: 0.29.0, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu126, cu130, cu132], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.14.1, torchvision: 0.29.1, pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu130], unverified_variants: [cu126, cu132], pypi_cuda: 13.0, source: torch-releases}
  - {version: 2.15.0, torchvision: 0.29.2, pythons: [3.11, 3.12, 3.13, 3.14],
     variants: [cpu, cu132, cu134], unverified_variants: [cu130], pypi_cuda: 13.2, source: torch-2.15}

architectures:
  - {first: 1.8, last: 1.12, variants: [cu101, cu102], cubins: [3.7, 5.0, 6.0, 7.0], source: torch-builder}
  - {first: 1.8, last: 2.0, variants: [cu111, cu113, cu115, cu116, cu117],
     cubins: [3.7, 5.0, 6.0, 7.0, 7.5, 8.0, 8.6], source: torch-builder}
  - {first: 2.0, last: 2.7, variants: [cu118], cubins: [3.7, 5.0, 6.0, 7.0, 7.5, 8.0, 8.6, 9.0],
     source: torch-builder+torch-measured}
  - {first: 2.1, last: 2.6, variants: [cu121, cu124], cubins: [5.0, 6.0, 7.0, 7.5, 8.0, 8.6, 9.0],
     source: torch-builder+torch-measured}
  - {first: 2.6, last: 2.14, variants: [cu126], cubins: [5.0, 6.0, 7.0, 7.5, 8.0, 8.6, 9.0],
     source: torch-measured+torch-release-notes}
  - {first: 2.7, last: 2.7, variants: [cu128], cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 12.0], ptx: [12.0],
     source: torch-measured}
  - {first: 2.8, last: 2.10, variants: [cu128], cubins: [7.0, 7.5, 8.0, 8.6, 9.0, 10.0, 12.0],
     source: torch-release-notes}
  - {first: 2.11, last: 2.11, variants: [cu128], cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 12.0], source: torch-release-notes}
  - {first: 2.8, last: 2.10, variants: [cu129], cubins: [7.0, 7.5, 8.0, 8.6, 9.0, 10.0, 12.0], ptx: [12.0],
     source: torch-build-script}
  # No record was found for these. They are taken to have dropped 7.0 and the PTX, as the other wheels of their day did.
  - {first: 2.11, last: 2.12, variants: [cu129], cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 12.0], source: torch-release-notes}
  # The release notes promise PTX 12.0 too, but the 2.14.1 wheel has none.
  - {first: 2.9, last: 2.14, variants: [cu130, cu132], cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 12.0],
     source: torch-release-notes+torch-2.14-wheel}
  - {origin: conda-forge, first: 1.9, last: 1.9, variants: [cu111], cubins: [3.5, 5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6],
     ptx: [5.0], source: conda-forge-packages}
  - {origin: conda-forge, first: 2.0, last: 2.5, variants: [cu118],
     cubins: [3.5, 5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6, 8.9], ptx: [8.9], source: conda-forge-recipes}
  - {origin: conda-forge, first: 2.0, last: 2.7, variants: [cu120, cu126],
     cubins: [5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6, 8.9, 9.0], ptx: [9.0], source: conda-forge-recipes}
  # Some recipes add 8.9; this is what all of them share.
  - {origin: conda-forge, first: 2.7, last: 2.13, variants: [cu129],
     cubins: [5.0, 6.0, 7.0, 7.5, 8.0, 8.6, 9.0, 10.0, 12.0], ptx: [12.0], source: conda-forge-recipes}
  - {origin: conda-forge, first: 2.10, last: 2.13, variants: [cu130],
     cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 12.0], ptx: [12.0], source: conda-forge-recipes}

compilers:
  - {first: 1.8, last: 1.11, cxx11_abi: false, source: torch-builder}
  - {first: 1.12, last: 1.13, cxx_standard: 14, cxx11_abi: false, source: torch-release-notes+torch-builder}
  - {first: 2.0, last: 2.0, cxx11_abi: false, source: torch-builder}
  - {first: 2.1, last: 2.2, cxx_standard: 17, cxx11_abi: false, source: torch-release-notes+torch-builder}
  - {first: 2.3, last: 2.5, cxx_standard: 17, cxx11_abi: false, min_gcc: 9, source: torch-release-notes+torch-builder}
  # In 2.6 the ABI depends on the variant: only cu126 has the C++11 one.
  - {first: 2.6, last: 2.6, cxx_standard: 17, min_gcc: 9, source: torch-release-notes}
  - {first: 2.7, last: 2.11, cxx_standard: 17, cxx11_abi: true, min_gcc: 9, source: torch-release-notes}
  - {first: 2.12, last: 2.12, cxx11_abi: true, min_gcc: 9, source: torch-release-notes}
  - {first: 2.13, last: 2.14, cxx_standard: 20, cxx11_abi: true, min_gcc: 9,
     source: torch-release-notes+torch-2.14-wheel}

limits:
  - {holder: torch, holder_versions: "<$TORCH_WITH_NUMPY_2", package: numpy, versions: "<2",
     effect: tensors cannot be converted to or from arrays, source: numpy-2}
  - {holder: torchvision, holder_versions: "<0.19", package: numpy, versions: "<2",
     effect: torchvision was written for NumPy 1, source: numpy-2}
  - {holder: torch, holder_versions: ">=1.9,<1.11", package: setuptools, versions: "<$SETUPTOOLS_WITHOUT_DISTUTILS_VERSION",
     effect: "torch.utils.tensorboard fails on distutils.version, which stops detectron2's trainer", source: setuptools}
  - {holder: torch, holder_versions: ">=1.12,<$TORCH_WITHOUT_VENDORED_PACKAGING", package: setuptools, versions: "<$SETUPTOOLS_WITHOUT_PACKAGING",
     effect: torch.utils.cpp_extension cannot import packaging from pkg_resources, source: setuptools}
  - {holder: detectron2, holder_versions: "<=0.6", package: setuptools, versions: "<$SETUPTOOLS_WITHOUT_PKG_RESOURCES",
     effect: detectron2.model_zoo cannot import pkg_resources, source: setuptools}
  # detectron2's main branch has fixed these two, and still calls itself 0.6.
  - {holder: detectron2, holder_versions: "<=0.6", package: pillow, versions: "<$PILLOW_WITHOUT_OLD_NAMES",
     effect: detectron2.data fails on Image.LINEAR, source: detectron2-history}
  - {holder: detectron2, holder_versions: "<=0.6", package: numpy, versions: "<$NUMPY_WITHOUT_ALIASES",
     effect: "masks, the visualizer and evaluators fail on np.bool, np.int and np.float", source: detectron2-history}
