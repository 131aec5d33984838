# Compiled extensions for 3D work, and their renderers.
- code: package-version-conflict
  severity: warning
  examples: |
    TypeError: <<GaussianRasterizationSettings.__new__()>> got an unexpected keyword argument 'kernel_size'
    TypeError: <<GaussianRasterizer.forward()>> got an unexpected keyword argument 'dc'
    image, radii, depth = <<rasterizer(>> ¶ ValueError: not enough values to unpack (expected 3, got 2)
  after: (?:got an unexpected|missing \d)|.{0,200}values to unpack
  unlike: image, radii = rasterizer(points)
  cause: >-
    Many projects bring their own fork of diff-gaussian-rasterization under one name, and another project's is
    installed.
  fix: |
    python -m pip uninstall -y diff-gaussian-rasterization
    Then, after git submodule update --init --recursive, install this project's: {pip} --no-build-isolation ./submodules/diff-gaussian-rasterization
  source: the trackers of Gaussian splatting projects

- code: gpu-arch-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<numel: integer multiplication overflow>>
    RuntimeError: tiny-cuda-nn/cutlass_matmul.h:332 <<status failed with error Error Internal>>
    <<FullyFusedMLP: insufficient shared memory>> available on the GPU.
  unlike: The multiplication did not overflow.
  cause: >-
    A compiled kernel gave a senseless result or did not start. As a rule {package:its extension} was built for another
    GPU than this one.
  fix: |
    {rebuild:{arch_list_here}}
    For tiny-cuda-nn, set TCNN_CUDA_ARCHITECTURES to this GPU's, such as 86.
  source: the trackers of Gaussian splatting and tiny-cuda-nn

- code: arch-list-empty
  examples: |
    OSError: <<Unknown compute capability. Specify the target>> compute capabilities in the TCNN_CUDA_ARCHITECTURES environment variable
  unlike: The compute capability is unknown to me.
  cause: >-
    tiny-cuda-nn's build sees no GPU, as in docker build or with a CPU-only torch, and was given no architectures.
  fix: |
    Name the GPU's: {export:TCNN_CUDA_ARCHITECTURES=86}  # for compute capability 8.6
    Check also that torch has CUDA: python -c "import torch; print(torch.version.cuda)"
  source: tiny-cuda-nn

- code: extension-without-cuda
  examples: |
    AssertionError: The <<MinkowskiEngine was compiled with CPU_ONLY>> flag.
  unlike: MinkowskiEngine was compiled with CUDA.
  cause: MinkowskiEngine was compiled without CUDA, as happens where its build sees no GPU.
  fix: 'In its source folder, delete build/, then: python setup.py install --force_cuda --blas=openblas'
  source: MinkowskiEngine

- code: package-missing
  examples: |
    ImportError: This is the <<kaolin placeholder wheel>>
  unlike: kaolin is installed.
  cause: The kaolin on PyPI is only a placeholder. NVIDIA publishes the real one apart, for each torch and CUDA.
  fix: |
    python -m pip uninstall -y kaolin
    Then take the command for this torch and CUDA from kaolin's installation page.
  source: kaolin

- code: package-version-conflict
  examples: |
    ImportError: <<Kaolin requires PyTorch >=>>1.6.0, <=1.13.0, but found version 1.13.1 instead.
  after: (?P<least>[\d.]*\d), <=(?P<most>[\d.]*\d)
  unlike: Kaolin requires PyTorch and a GPU.
  cause: This kaolin accepts only torch {least} to {most}.
  fix: |
    {pin:torch>={least},<={most}}
    Or take a later kaolin. To try this one all the same: {export:IGNORE_TORCH_VER=1}
  source: kaolin

- code: extension-not-built
  severity: warning
  rank: guess
  examples: |
    AttributeError: module 'nvdiffrast_plugin' <<has no attribute>> 'RasterizeCRStateWrapper'
  before: module (?P<module>\w+_plugin(?:_gl)?)
  unlike: 'AttributeError: module ''plugins'' has no attribute ''Raster'''
  cause: torch loaded a {module} from its cache that an earlier version of the code had compiled.
  fix: Delete ~/.cache/torch_extensions, and run again.
  source: torch.utils.cpp_extension

- code: missing-system-library
  examples: |
    RuntimeError: Cuda error: 304[<<cudaGraphicsGLRegister>>Buffer(&s.cudaPosBuffer);]
    [F glutil.cpp:332] <<eglGetDisplay() failed>>
    MESA: error: <<ZINK: failed to choose pdev>>
    RuntimeError: <<EGL error at egl>>Initialize with error code: 12296
  unlike: EGL is ready.
  cause: The renderer needs NVIDIA's OpenGL, and finds Mesa's or none, as in containers and under WSL.
  fix: |
    With nvdiffrast, write RasterizeCudaContext for RasterizeGLContext, which needs no OpenGL.
    In a container, give: -e NVIDIA_DRIVER_CAPABILITIES=all
  source: nvdiffrast; threestudio-project/threestudio thread 231

- code: missing-system-library
  examples: |
    AttributeError: 'EGLPlatform' <<object has no attribute 'OSMesa'>>
    AttributeError: 'GLXPlatform' <<object has no attribute 'EGL'>>
  unlike: platform.OSMesa is set
  cause: PyOpenGL had chosen its platform before the code asked for another.
  fix: |
    Set PYOPENGL_PLATFORM to the one that the message misses, osmesa or egl, before anything imports OpenGL. Remove any other line that sets it.
  source: PyOpenGL

- code: missing-system-library
  examples: |
    PyMeshLabException: <<Unknown format for load>>: ply
    PyMeshLabException: <<Unknown format for save>>: obj
  after: ': (?:ply|obj|stl|off)'
  unlike: The format for load is known.
  cause: pymeshlab could not load the plug-ins that read files. As a rule they miss the system's libOpenGL.
  fix: sudo apt-get install libopengl0 libgl1
  source: pymeshlab

- code: package-version-conflict
  examples: |
    RuntimeError: The 'data' object was <<created by an older version of PyG>>.
    AttributeError: Can't get <<attribute 'DataEdgeAttr'>>
  unlike: The data was created by PyG.
  cause: The processed dataset was pickled by another major version of torch-geometric.
  fix: |
    Delete the dataset's processed/ folder, so that it is made again. If you have only the processed files, take the torch-geometric that the project names.
  source: torch-geometric

- code: package-version-conflict
  examples: |
    ImportError: cannot import name 'ConvFwdAndBwdInput' <<from 'cumm.>>conv.main'
    ImportError: arg(): <<could not convert default argument>> 'mask: tv::Tensor' into a Python object
  line: tv::|cannot import name
  unlike: from cumm import tensorview
  cause: spconv and cumm are of releases that do not fit each other.
  fix: |
    Uninstall every spconv and cumm package (see python -m pip list), then install just the spconv-cuXYZ of torch's CUDA, which brings its cumm.
  source: spconv; traveller59/spconv thread 367

- code: package-version-conflict
  examples: |
    Failed to parse options - <<unrecognised option '--Sift>>Extraction.use_gpu'.
  unlike: colmap feature_extractor --SiftExtraction.use_gpu 1
  cause: Newer releases of COLMAP have renamed this option.
  fix: In the script, write FeatureExtraction for SiftExtraction, and FeatureMatching for SiftMatching.
  source: COLMAP; graphdeco-inria/gaussian-splatting thread 1255

- code: device-unsupported
  examples: |
    ERROR: <<SiftGPU not fully supported>>.
  unlike: SiftGPU is ready.
  cause: This COLMAP cannot use the GPU here. It was built without CUDA, and has no display for OpenGL.
  fix: Give it --SiftExtraction.use_gpu 0 and --SiftMatching.use_gpu 0, or take a build with CUDA.
  source: COLMAP

- code: toolkit-missing
  severity: warning
  examples: |
    UserWarning: The environment variable <<`CUB_HOME` was not found>>. NVIDIA CUB is required for compilation
  notice: true
  unlike: export CUB_HOME=/w/cub
  cause: >-
    pytorch3d's build found no separate CUB. That matters only with a toolkit before CUDA 11, which has none of its own.
  fix: |
    With such a toolkit, unpack a release of NVIDIA's cub, and set CUB_HOME to its folder. With a later one, leave it unset.
  source: pytorch3d's setup.py

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: faces <<must be contiguous>>
    RuntimeError: value tensor <<has to be contiguous>>
  line: RuntimeError
  unlike: The rows are contiguous.
  cause: >-
    A compiled operator takes only contiguous tensors. If the code once worked, an older torch laid this one out
    differently.
  fix: Add .contiguous() to that argument.
  source: compiled extensions; ShichenLiu/SoftRas thread 101

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: 'ColoredRenderer' object has no <<attribute 'vbo_verts_face'>>
  unlike: 'AttributeError: ''Renderer'' object has no attribute ''verts'''
  cause: The opendr on PyPI has a fault that its repository's forks have mended.
  fix: |
    Install opendr from the git address that the project names, or render with pyrender or pytorch3d if it offers that.
  source: opendr

- code: package-version-conflict
  severity: warning
  examples: |
    ValueError: <<Invalid vertices in file>>.
  unlike: The vertices in the file are valid.
  cause: >-
    Early releases of pytorch3d read only PLY files whose vertices are plain x, y and z, with no colours or normals.
  fix: Take a later pytorch3d. Or save the file again with only positions, as with trimesh or MeshLab.
  source: pytorch3d.io

- code: missing-system-library
  severity: warning
  examples: |
    UserWarning: <<Can't import EGL, not importing MeshRasterizerOpenGL>>.
    ImportError: cannot import name '<<MeshRasterizerOpenGL>>' from 'pytorch3d.renderer.opengl'
  line: import name|Can't import
  unlike: MeshRasterizerOpenGL(cameras)
  cause: >-
    pytorch3d offers its OpenGL rasterizer only if PyOpenGL with EGL and a pycuda with OpenGL support both import.
  fix: |
    See which fails: python -c "import OpenGL.EGL, pycuda.gl"
    Or use MeshRasterizer, which needs neither.
  source: pytorch3d
