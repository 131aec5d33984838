# detectron2's official wheels. They end at torch 1.10 and Python 3.9.
detectron2_wheels:
  - {version: 0.6, variant: cpu, torch: [1.8, 1.9, 1.10], pythons: &pythons [3.6, 3.7, 3.8, 3.9], source: detectron2-0.6}
  - {version: 0.6, variant: cu101, torch: [1.8], pythons: *pythons,
     cubins: [3.7, 5.0, 5.2, 6.0, 6.1, 7.0, 7.5], ptx: [6.1, 7.5], source: detectron2-0.6}
  - {version: 0.6, variant: cu102, torch: [1.8, 1.9, 1.10], pythons: *pythons,
     cubins: [3.7, 5.0, 5.2, 6.0, 6.1, 7.0, 7.5], ptx: [6.1, 7.5], source: detectron2-0.6}
  - {version: 0.6, variant: cu111, torch: [1.8, 1.9, 1.10], pythons: *pythons,
     cubins: [3.7, 5.0, 5.2, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6], ptx: [6.1, 7.5, 8.6], source: detectron2-0.6}
  - {version: 0.6, variant: cu113, torch: [1.10], pythons: *pythons,
     cubins: [3.7, 5.0, 5.2, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6], ptx: [6.1, 7.5, 8.6], source: detectron2-0.6}

# Astral builds detectron2's main branch, which still calls itself 0.6. This is its build matrix, not a list of uploads.
index_wheels:
  - {index: astral, torch: 2.4.1, variants: [cu121, cu124], pythons: [3.9, 3.10, 3.11, 3.12], source: astral-builds}
  - {index: astral, torch: 2.5.1, variants: [cu121, cu124], pythons: [3.9, 3.10, 3.11, 3.12], source: astral-builds}
  - {index: astral, torch: 2.6.0, variants: [cu124, cu126], pythons: [3.9, 3.10, 3.11, 3.12], source: astral-builds}
  - {index: astral, torch: 2.7.1, variants: [cu126, cu128], pythons: [3.9, 3.10, 3.11, 3.12, 3.13], source: astral-builds}
  - {index: astral, torch: 2.8.0, variants: [cu126, cu128, cu129], pythons: [3.9, 3.10, 3.11, 3.12, 3.13],
     source: astral-builds}
  - {index: astral, torch: 2.9.0, variants: [cu126, cu128, cu129], pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     source: astral-builds}
  - {index: astral, torch: 2.10.0, variants: [cu126, cu128, cu129, cu130], pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     source: astral-builds}
  - {index: astral, torch: 2.11.0, variants: [cu126, cu128, cu129, cu130], pythons: [3.10, 3.11, 3.12, 3.13, 3.14],
     source: astral-builds}

index_architecture_lists:
  - {index: astral, variants: [cu121, cu124, cu126], cubins: [7.0, 7.5, 8.0, 8.6, 9.0], ptx: [9.0], source: astral-builds}
  - {index: astral, variants: [cu128, cu129], cubins: [7.0, 7.5, 8.0, 8.6, 9.0, 10.0, 12.0], ptx: [12.0],
     source: astral-builds}
  - {index: astral, variants: [cu130], cubins: [7.5, 8.0, 8.6, 9.0, 10.0, 11.0, 12.0], ptx: [12.0], source: astral-builds}
  # conda-forge's recipe has one list for all of CUDA 12, so its detectron2 stops short of its torch for 12.9.
  - {index: conda-forge, variants: [cu120, cu126, cu129], cubins: [5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6, 8.9, 9.0], ptx: [9.0],
     source: conda-forge-packages+detectron2-feedstock}
  - {index: conda-forge, variants: [cu118], cubins: [3.5, 5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6, 8.9], ptx: [8.9],
     source: detectron2-feedstock}
  - {index: conda-forge, variants: [cu111, cu112], cubins: [3.5, 5.0, 6.0, 6.1, 7.0, 7.5, 8.0, 8.6], ptx: [5.0],
     source: conda-forge-packages}
