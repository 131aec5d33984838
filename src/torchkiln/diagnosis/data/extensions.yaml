# Packages that are compiled against torch, and how to get each for the installed torch.
#   modules   the words, in lower case, by which a path, an import or an error shows that this package is at fault
#   target    what pip is given to compile it. Without one, it is compiled in its source folder
#   folder    where that folder is, for an extension that ships inside a project
#   settings  variables that its build needs
#   versions  the releases to propose where the installed one is not known
#   wheel     a command that installs it prebuilt. detectron2's comes from the compatibility tables
#   earlier   how to get a release for code that is older than the installed one
#   tags      for a torch or Python that is too old for `target`: the tag to build instead
#   releases  of a package that is built from git: its tags without their v, for code that needs an early one
#   first     the `versions` of a first generation, whose projects break on later ones. A log shows such a project by
#             a phrase of `installed` or `code`, or by a Python before `python_before`, `unless` it has one of those
# {versions} is a specifier or nothing; {torch} and {variant} are those of the installed torch.
- name: detectron2
  modules: [detectron2]
  target: git+https://github.com/facebookresearch/detectron2.git
  tags:  # from each tag's setup.py. The first row that fits holds
    - {tag: v0.2.1, torch_before: 1.5}
    - {tag: v0.3, torch_before: 1.6}
    - {tag: v0.4, torch_before: 1.7}
    - {tag: v0.5, torch_before: 1.8}
    - {tag: v0.6, python_before: 3.7}
  releases: [0.1, 0.1.1, 0.1.2, 0.1.3, 0.2, 0.2.1, 0.3, 0.4, 0.4.1, 0.5, 0.6]
  earlier: add the tag of its time, such as @v0.5, to that address, with the torch of that time
- name: mmcv
  modules: [mmcv]
  versions: ">=2.0.0,<2.2"  # mmdet 3 refuses 2.2
  target: --no-binary mmcv "mmcv{versions}"
  settings: [MMCV_WITH_OPS=1]
  wheel: python -m pip uninstall -y mmcv mmcv-full mmcv-lite && python -m pip install openmim && mim install "mmcv{versions}"
  earlier: python -m pip uninstall -y mmcv mmcv-lite && python -m pip install openmim && mim install "mmcv-full<2"
  note: mim compiles it if OpenMMLab has no wheel for this torch. Code that imports mmcv.runner needs mmcv-full instead.
  first:
    versions: <2
    # The imports were once the first lines of mmcv.ops.
    installed: [mmcv-full, mmcv_full, mmcv==1., from .bbox import bbox_overlaps, from .assign_score_withk import]
    code: [name 'Config' from 'mmcv', from mmcv import Config, mmcv/runner, mmcv.runner, mmcv/parallel, mmcv.parallel,
           mmdet/core, mmdet.core, mmdet.ops, mmdet/ops, mmseg/core, mmseg.core, mmdet3d.core, single_gpu_test,
           multi_gpu_test, train_detector, show_result_pyplot, init_segmentor, init_pose_model]
    python_before: 3.7
    unless: [mmengine]
- name: mmcv-full
  modules: [mmcv_full]
  target: --no-binary mmcv-full "mmcv-full{versions}"
  settings: [MMCV_WITH_OPS=1]
  wheel: python -m pip uninstall -y mmcv mmcv-full mmcv-lite && python -m pip install openmim && mim install "mmcv-full{versions}"
- name: flash-attn
  modules: [flash_attn, flash_attn_2_cuda, flash_attn_cuda, flash_attention, flashattention]
  target: '"flash-attn{versions}"'
  settings: [FLASH_ATTENTION_FORCE_BUILD=TRUE, MAX_JOBS=4]
  note: >-
    That takes hours. Quicker is a wheel from flash-attn's releases page whose name has this torch, CUDA, Python and
    cxx11abi (torch.compiled_with_cxx11_abi()); for flash-attn 2, 2.7.4.post1 is the usual choice up to torch 2.6.
    Most models also run without it, as they must on a GPU before the RTX 30 series: attn_implementation="sdpa".
  first: {versions: <2, installed: [flash_attn_cuda.cpython, flash_attn_cuda.so]}
- name: pytorch3d
  modules: [pytorch3d]
  target: git+https://github.com/facebookresearch/pytorch3d.git@stable
  releases: [0.1.0, 0.1.1, 0.2.0, 0.2.5, 0.3.0, 0.4.0, 0.5.0, 0.6.0, 0.6.1, 0.6.2, 0.7.0, 0.7.1, 0.7.2, 0.7.3, 0.7.4,
             0.7.5, 0.7.6, 0.7.7, 0.7.9]
- name: xformers
  modules: [xformers]
  wheel: python -m pip uninstall -y xformers && python -m pip install "xformers{versions}" torch=={torch} --extra-index-url https://download.pytorch.org/whl/{variant}
- name: torch-scatter
  modules: [torch_scatter]
  target: --no-binary torch-scatter "torch-scatter{versions}"
  wheel: python -m pip install --force-reinstall --no-deps --no-index torch-scatter -f https://data.pyg.org/whl/torch-{torch}+{variant}.html
- name: torch-sparse
  modules: [torch_sparse]
  target: --no-binary torch-sparse "torch-sparse{versions}"
  wheel: python -m pip install --force-reinstall --no-deps --no-index torch-sparse -f https://data.pyg.org/whl/torch-{torch}+{variant}.html
- name: torch-cluster
  modules: [torch_cluster]
  target: --no-binary torch-cluster "torch-cluster{versions}"
  wheel: python -m pip install --force-reinstall --no-deps --no-index torch-cluster -f https://data.pyg.org/whl/torch-{torch}+{variant}.html
- name: apex
  modules: [apex, amp_c, apex_c, fused_layer_norm_cuda, fast_layer_norm, fused_adam_cuda]
  target: git+https://github.com/NVIDIA/apex.git
  settings: [APEX_CPP_EXT=1, APEX_CUDA_EXT=1]
- name: mamba-ssm
  modules: [mamba_ssm, selective_scan_cuda]
  target: '"mamba-ssm{versions}"'
  settings: [MAMBA_FORCE_BUILD=TRUE]
- name: causal-conv1d
  modules: [causal_conv1d, causal_conv1d_cuda]
  target: '"causal-conv1d{versions}"'
  settings: [CAUSAL_CONV1D_FORCE_BUILD=TRUE]
- name: natten
  modules: [natten, libnatten]
  target: --no-binary natten "natten{versions}"
  note: That takes long. Quicker is the wheel for this torch and CUDA that NATTEN's installation page names.
- name: MultiScaleDeformableAttention
  modules: [multiscaledeformableattention]
  folder: the project's ops folder, which holds make.sh
- {name: groundingdino, modules: [groundingdino]}
- {name: sam2, modules: [sam2]}
- {name: maskrcnn-benchmark, modules: [maskrcnn_benchmark]}
- {name: AdelaiDet, modules: [adet]}
- {name: detrex, modules: [detrex]}
- {name: pcdet, modules: [pcdet]}
- {name: kaolin, modules: [kaolin]}
- {name: tinycudann, modules: [tinycudann, tinycudann_bindings]}
- name: diff-gaussian-rasterization
  modules: [diff_gaussian_rasterization]
  folder: submodules/diff-gaussian-rasterization (git submodule update --init --recursive fetches it)
- name: simple-knn
  modules: [simple_knn]
  folder: submodules/simple-knn (git submodule update --init --recursive fetches it)
- {name: DCNv2, modules: [dcnv2, dcn_v2], folder: "the project's DCNv2 folder (a torch from 1.11 on needs a fork of it that is kept up)"}
- {name: DCNv3, modules: [dcnv3], folder: "the project's ops_dcnv3 folder"}
- {name: pointnet2_ops, modules: [pointnet2_ops], folder: "the project's pointnet2_ops_lib folder"}
- {name: pointops, modules: [pointops, pointops_cuda], folder: "the project's pointops folder"}
- {name: MinkowskiEngine, modules: [minkowskiengine, minkowskienginebackend]}
- {name: torchsparse, modules: [torchsparse]}
- {name: neural-renderer, modules: [neural_renderer]}
