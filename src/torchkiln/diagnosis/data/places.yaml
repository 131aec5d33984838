# What a failure in a place usually means. A row counts only where no symptom explains the log.
#   within  a pattern for the innermost frame outside Python's own library: "PATH FUNCTION SOURCE"
# Examples and look-alikes are written "PATH in FUNCTION", one to a line. The first row that fits wins.

- code: extension-not-built
  within: mmcv/(?:utils/ext_loader\.py|ops/\S+  .*load_ext)| from mmcv\.ops\b
  examples: /w/mmcv/mmcv/utils/ext_loader.py in load_ext
  unlike: /env/site-packages/mmcv/ops/nms.py in forward
  package: mmcv
  cause: mmcv's compiled operators do not load. They were not built, or were built for another torch or CUDA.
  fix: '{rebuild}'

- code: abi-mismatch
  within: 'torch/_ops\.py load_library|/(?:detectron2|pytorch3d)/.*(?:import _C\b|/deform_conv\.py  )'
  examples: /env/site-packages/torch/_ops.py in load_library
  unlike: /env/site-packages/torch/_ops.py in __call__
  cause: The compiled part of {package:an extension} does not load. It was not built, or was built for another torch or CUDA.
  fix: '{rebuild}'

- code: broken-install
  within: torch/__init__\.py (?:_load_global_deps|_load_dll_libraries|_preload_cuda_deps| .*(?:torch\._C import|LoadLibrary|raise err))
  examples: /env/site-packages/torch/__init__.py in _load_global_deps
  unlike: /env/site-packages/torch/__init__.py in _assert
  cause: torch's own libraries do not load. They are damaged or incomplete, or other copies on the library path hide them.
  fix: |
    {reinstall_torch}
    If it still fails: unset LD_LIBRARY_PATH{if:not windows}
    If it still fails, install the latest Microsoft Visual C++ Redistributable.{if:windows}

- code: gpu-not-visible
  within: torch/cuda/__init__\.py (?:_lazy_init|_check_driver|_lazy_new|current_device)
  examples: /env/site-packages/torch/cuda/__init__.py in _lazy_init
  unlike: /env/site-packages/torch/cuda/__init__.py in synchronize
  cause: torch could not start CUDA. It sees no GPU, the driver is too old for it, or it is a CPU-only build.
  fix: |
    {show_the_gpu}
    If nvidia-smi works: {torch_for_gpu}
    {use_the_cpu}

- code: checkpoint-path
  within: torch/serialization\.py (?:_?load|_?legacy_load|__init__|persistent_load)|checkpoint\.py _load_file|safetensors/torch\.py load|torch/jit/_serialization\.py load|onnxruntime_inference_co\S* (?:__init__|_create_inference| |$)
  examples: |
    /env/site-packages/torch/serialization.py in _legacy_load
    /env/site-packages/fvcore/common/checkpoint.py in _load_file
    /env/site-packages/onnxruntime/capi/onnxruntime_inference_collection.py in _create_inference_session
  unlike: /env/site-packages/torch/serialization.py in save
  cause: >-
    The model's file could not be read. As a rule it is absent, cut short or only a placeholder, or it was saved by a
    newer library than the one that reads it.
  fix: |
    Check its path, and compare its size with the original's. Download it again if they differ.
    If it is whole, load it with the versions that its project names.

- code: build-failed
  within: torch/utils/cpp_extension\.py (?:_run_ninja_build|_?build_extension|_write_ninja|_jit_compile|load)|distutils/(?:spawn|\w*compiler|command/build_ext)\.py
  examples: /env/site-packages/torch/utils/cpp_extension.py in _run_ninja_build
  unlike: /env/site-packages/torch/utils/data/dataset.py in __getitem__
  cause: An extension did not compile. The cause is the compiler's first error, which stands above the traceback.
  fix: |
    Check that nvcc -V shows torch's CUDA, and delete build/ and ~/.cache/torch_extensions.
    Then run it again with MAX_JOBS=1, and give doctor all its output.

- code: build-failed
  within: setuptools/(?:build_meta|sandbox)\.py|/(?:pyproject_hooks|pep517)/
  examples: /tmp/pip-build-env-a/overlay/lib/python3.12/site-packages/setuptools/build_meta.py in run_setup
  unlike: /env/site-packages/setuptools/version.py in get
  cause: >-
    A package's setup.py failed. As a rule it imports torch, which an isolated build does not have, or the release is
    too old for this Python and setuptools.
  fix: |
    For a package that is compiled against torch, install torch first, and add --no-build-isolation.
    For another, loosen its pin, or take the Python that the project names.

- code: build-failed
  within: -packages/(?:setuptools|wheel)/|/distutils/
  examples: /env/site-packages/setuptools/_distutils/dist.py in run_command
  unlike: /env/site-packages/torch/utils/data/dataset.py in __getitem__
  cause: A package's build failed. The cause is the first error in the build's own output.
  fix: 'Build again with all its output, and give doctor that: MAX_JOBS=1 {pip} -v --no-build-isolation PACKAGE 2>&1 | torchkiln doctor -'

- code: export-unsupported
  within: torch/onnx/|detectron2/export/|torch/jit/(?:_trace|_script|_recursive|frontend)\.py|mmdeploy/|/onnx_graphsurgeon/
  examples: /env/site-packages/torch/onnx/utils.py in _model_to_graph
  unlike: /env/site-packages/torch/jit/_state.py in enable
  cause: The export itself failed on this model, with these versions.
  fix: |
    Export with opset_version=16, which needs torch $TORCH_WITH_OPSET_16 or later.
    For detectron2, export by tracing: export_model.py --export-method tracing --format torchscript (or onnx)

- code: torch-compile-failed
  within: torch/_(?:inductor|dynamo)/|-packages/triton/(?:compiler|runtime|backends|common)/
  examples: |
    /env/site-packages/torch/_inductor/graph.py in compile_to_module
    /env/site-packages/triton/runtime/build.py in _build
  unlike: /env/site-packages/torch/nn/modules/module.py in _call_impl
  cause: >-
    torch.compile or Triton failed. They need a C compiler, the Triton that belongs to this torch and a GPU that it
    knows, and older releases cannot compile all code.
  fix: |
    Run without compiling: {export:TORCHDYNAMO_DISABLE=1}
    If that works, keep it, or take a later torch with its own Triton: {newest_torch}

- code: missing-system-library
  within: -packages/(?:pyrender/(?:platforms/|offscreen)|pyglet/(?:gl|window|canvas|display|lib)|OpenGL/|glcontext/|moderngl/__init__\.py create_|glfw/)
  examples: /env/site-packages/pyrender/platforms/egl.py in init_context
  unlike: /env/site-packages/pyrender/mesh.py in from_trimesh
  cause: The renderer could not get an OpenGL context. There is no display here, or no library for drawing without one.
  fix: |
    sudo apt-get install libegl1 libgl1 libosmesa6 && export PYOPENGL_PLATFORM=egl  # or osmesa, if egl fails
    In a container, also give: -e NVIDIA_DRIVER_CAPABILITIES=all
    On Windows or a Mac, remove the line that sets PYOPENGL_PLATFORM.

- code: download-failed
  within: torch/hub\.py download_url|(?:iopath|fvcore)/common/download\.py|huggingface_hub/(?:file_download|utils/_http)\.py|-packages/(?:requests/adapters|urllib3/|gdown/)|/urllib/request\.py
  examples: /env/site-packages/torch/hub.py in download_url_to_file
  unlike: /env/site-packages/torch/hub.py in _load_local
  cause: 'A download failed: the network, a proxy or a certificate is in the way, or the address is gone.'
  fix: |
    Take the file's present address from the project's README, download it another way, and give its path.
    Behind a proxy, set HTTPS_PROXY.

- code: download-failed
  within: (?:transformers|diffusers)/(?:utils/hub(?:_utils)?\.py|\S+ (?:load_config|_?get_config_dict)|\S+ from_pretrained .*(?:load_config|cached_file)\()
  examples: |
    /env/site-packages/transformers/utils/hub.py in cached_file
    /env/site-packages/diffusers/configuration_utils.py in load_config
  unlike: /env/site-packages/transformers/modeling_utils.py in forward
  cause: The model's files could not be had. Its folder is absent or not whole, or the hub could not be reached.
  fix: Download the model's whole folder, with its config files, and give its path. Behind a proxy, set HTTPS_PROXY.

- code: package-missing
  within: transformers/dynamic_module_utils\.py (?:check_imports|\S+ .*check_imports)
  examples: /env/site-packages/transformers/dynamic_module_utils.py in check_imports
  unlike: /env/site-packages/transformers/dynamic_module_utils.py in get_class_in_module
  cause: The model brings its own code, which imports a package that is absent or does not load. Often that is flash_attn.
  fix: Install the package that the error names. If it is installed, import it by hand to see why it fails.

- code: package-version-conflict
  within: -packages/(?:pydantic/(?:_internal|type_adapter|fields)|fastapi/(?:_compat|dependencies|utils)|gradio_client/utils)
  examples: /env/site-packages/pydantic/type_adapter.py in _init_core_attrs
  unlike: /env/site-packages/pydantic/main.py in __init__
  cause: The failure is inside pydantic or FastAPI. As a rule they are newer than the package that uses them, such as gradio.
  fix: Update that package. Or, to keep an old gradio, take the fastapi and pydantic of its time.

- code: worker-failed
  within: torch/distributed/(?:rendezvous\.py|elastic/rendezvous/|distributed_c10d\.py (?:init_process_group|_new_process_group|_store_based|barrier))
  examples: /env/site-packages/torch/distributed/rendezvous.py in _create_c10d_store
  unlike: /env/site-packages/torch/distributed/distributed_c10d.py in all_gather
  cause: The processes of a distributed run could not reach each other, or one of them had died.
  fix: |
    Try one GPU first. Then check MASTER_ADDR, that the port is free and open, and that each process has a GPU of its own.
    To see more: {export:NCCL_DEBUG=INFO}

- code: worker-failed
  within: torch/(?:distributed/(?:launch|run|elastic)|multiprocessing/spawn)
  examples: /env/site-packages/torch/distributed/launch.py in main
  unlike: /env/site-packages/torch/distributed/fsdp/api.py in main
  cause: This traceback is the launcher's, and says only that a worker failed. The worker prints its own error apart from it.
  fix: Run the script as one process on one GPU, which shows the error plainly, and give doctor all its output.
