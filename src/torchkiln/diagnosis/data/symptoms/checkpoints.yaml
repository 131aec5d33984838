# Checkpoints that will not load.

- code: checkpoint-path
  examples: |
    _pickle.UnpicklingError: <<invalid load key, 'v'>>.
    _pickle.UnpicklingError: Weights only load failed. WeightsUnpickler error: <<Unsupported operand 118>>
  unlike: "_pickle.UnpicklingError: invalid load key, '<'."
  cause: The file is no checkpoint. It starts with "v", as the small pointer does that Git LFS leaves in a clone.
  fix: |
    git lfs install && git lfs pull
    Or download the file itself, and check its size.
  source: pickle and torch.load; facebookresearch/sapiens thread 124

- code: checkpoint-path
  examples: |
    _pickle.UnpicklingError: <<invalid load key, '<'>>.
    WeightsUnpickler error: <<Unsupported operand 60>>
  unlike: "_pickle.UnpicklingError: invalid load key, 'm'."
  cause: >-
    The file is no checkpoint. It starts with "<", so it is a web page, such as a download link's sign-in or error page.
  fix: Download it again, in a browser if the link asks for a confirmation, and check its size.
  source: pickle and torch.load; aim-uofa/AdelaiDet thread 557

- code: checkpoint-path
  examples: |
    _pickle.UnpicklingError: <<invalid load key, '\x1f'>>.
  unlike: '_pickle.UnpicklingError: invalid load key, ''\xef''.'
  cause: The file starts as a gzip archive does, so it is no checkpoint yet.
  fix: Unpack it, with tar -xzf or gunzip, and load the file that it holds.
  source: pickle

- code: checkpoint-path
  examples: |
    _pickle.UnpicklingError: <<invalid load key>>, '\xef'.
    _pickle.UnpicklingError: <<pickle data was truncated>>
    RuntimeError: <<unexpected EOF. The file might be corrupted>>.
    OSError: Unable to open file (<<file signature not found>>)
    OSError: Unable to open file (<<truncated file: eof>> = 1024)
    OSError: <<Unable to load weights from checkpoint file>> for 'model.bin'
    OSError: <<You seem to have cloned a repository without having git-lfs>> installed.
    RuntimeError: <<PytorchStreamReader failed>> reading zip archive: failed finding central directory
    RuntimeError: <<Invalid magic number; corrupt file>>?
    _pickle.UnpicklingError: <<could not find MARK>>
    RuntimeError: <<Expected hasRecord("version") to be true>>, but got false.
    RuntimeError: [enforce fail at inline_container.cc:145] . <<file not found: archive/>>data/94
    RuntimeError: <<unexpected EOF, expected>> 81920 more bytes. The file might be corrupted.
    RuntimeError: <<storage has wrong size>>: expected 4254413 got 1024
    RuntimeError: <<storage has wrong byte size>>: expected 0 got 256
    safetensors_rust.SafetensorError: <<Error while deserializing header>>: HeaderTooLarge
    OSError: <<Unable to load weights from pytorch checkpoint file>> for 'weights/pytorch_model.bin'
    RuntimeError: <<invalid hash value (expected>> "0676ba61", got "e3b0c442")
    KeyError: "<<filename 'storages' not found>>"
    google.protobuf.message.DecodeError: INVALID_PROTOBUF : Load model from model.onnx failed:<<Protobuf parsing failed>>.
    <<InvalidProtobuf: [ONNXRuntimeError]>> : 7
  unlike: 'RuntimeError: PytorchStreamReader failed locating file constants.pkl: file not found'
  unless: constants\.pkl|bytecode\.pkl
  cause: >-
    The file is damaged or is no checkpoint: a download that stopped early, an error page, or another kind of file.
  fix: |
    Delete the file, download it again, and compare its size with the original's.
    torch.jit.load takes only a TorchScript model. Give a plain checkpoint to torch.load.{if:jit}
    Downloads are cached in ~/.cache/torch, ~/.torch/iopath_cache and ~/.cache/huggingface.
  source: pickle, torch.load and safetensors; facebookresearch/detectron2 threads 2702 and 5263

- code: checkpoint-path
  examples: |
    WeightsUnpickler error: <<Unsupported operand>> 10
  unlike: "TypeError: unsupported operand type(s) for +: 'int' and 'str'"
  after: (?!(?:149|14\d|71|168)\b)\d+\b
  cause: 'The file is damaged or is no checkpoint: it does not start as a pickle does.'
  fix: Download it again, and compare its size with the original's.
  source: torch.load

- code: checkpoint-path
  examples: |
    File "/env/site-packages/torch/serialization.py", line 1246, in _legacy_load ¶ <<EOFError>>: Ran out of input
    File "/env/site-packages/torch/serialization.py", line 480, in __init__ ¶ OSError: <<[Errno 22] Invalid argument>>
  unlike: 'File "/usr/lib/python3.9/multiprocessing/spawn.py", line 126, in _main ¶ EOFError: Ran out of input'
  frame: torch/serialization|_weights_only_unpickler|checkpoint\.py
  cause: The checkpoint is empty or cut short, so it is damaged.
  fix: Delete the file, download or save it again, and check its size.
  source: pickle

- code: checkpoint-path
  examples: |
    RuntimeError: PytorchStreamReader <<failed locating file constants.pkl>>: file not found
  unlike: 'RuntimeError: PytorchStreamReader failed locating file data/2: file not found'
  cause: torch.jit.load was given a checkpoint of weights, which is no TorchScript model.
  fix: Load it with torch.load, or export the model first with torch.jit.script or torch.jit.trace.
  source: torch.jit.load

- code: checkpoint-path
  examples: |
    AssertionError: Checkpoint /home/me/.torch/<<iopath_cache>>/s/k3x9/model_final.pth not found!
    ValueError: <<Unsupported query remaining>>: f{'dl': ['1']}, orginal filename: model_final.pth?dl=1 not found
  unlike: Loading /home/me/.torch/iopath_cache/detectron2/model_final.pkl ...
  after: (?:\S{0,200}/s/|[/\\]s[/\\]|:.{0,40}\bdl\b).{0,200}?(?:not found|filename)
  cause: >-
    The weights were downloaded from an address that ends in ?dl=1. iopath keeps that in the file's name, and detectron2
    looks for the name without it.
  fix: |
    In ~/.torch/iopath_cache, rename the file so that it does not end in ?dl=1.
    Or download it yourself, and give its path as MODEL.WEIGHTS (model_path in layoutparser).
  source: fvcore's and detectron2's checkpointers

- code: checkpoint-path
  examples: |
    FileNotFoundError: [Errno 2] No such file or directory: '/root/.torch/<<iopath_cache>>/s/k3x9/model_final.pth'
    OSError: [Errno 22] Invalid argument: 'C:\Users\me/.torch/<<iopath_cache>>\s/k3x9\model.pth?dl=1.lock'
  unlike: Loading /root/.torch/iopath_cache/s/k3x9/model_final.pth ...
  line: Errno 22?\].*iopath_cache[/\\]+s[/\\]
  cause: >-
    The file comes from an address that ends in ?dl=1. iopath keeps that in its name, where detectron2 does not look for
    it and Windows does not allow it.
  fix: Download the weights and the config yourself, and give their paths (model_path and config_path in layoutparser).
  source: iopath; Layout-Parser/layout-parser thread 15

- code: checkpoint-path
  examples: |
    AssertionError: <<Checkpoint>> meshrcnn://meshrcnn_R50.pth not found!
  unlike: 'AssertionError: Checkpoint https://example.org/model.pth not found!'
  after: (?!https?:|detectron2:)(?P<scheme>\w{2,30})://\S+ not found
  cause: >-
    An address that starts with {scheme}:// was taken for a path. The project registers that prefix with another
    PathManager than the one that this detectron2 or fvcore asks.
  fix: |
    Download the file from the project's model zoo, and give its path as MODEL.WEIGHTS.
    Or have the project register its handler with detectron2.utils.file_io.PathManager.
  source: fvcore's checkpointer

- code: checkpoint-path
  examples: |
    AssertionError: <<Checkpoint detectron2://>>ImageNetPretrained/MSRA/R-50.pkl not found!
  unlike: Loading checkpoint detectron2://ImageNetPretrained/MSRA/R-50.pkl
  after: \S+ not found
  cause: An address that starts with detectron2:// was taken for a path, as when an old detectron2 meets a newer fvcore.
  fix: |
    Download the file from detectron2's model zoo, and give its path as MODEL.WEIGHTS.
    Or take the fvcore of that detectron2's time.
  source: fvcore's checkpointer; cunjunyu/BalancedMetaSoftmax-InstanceSeg thread 3

- code: checkpoint-path
  examples: |
    <<AssertionError: Checkpoint>> output/model_final.pth not found!
    <<AssertError: Checkpoint>> weights/r50.pkl not found!
  unlike: 'AssertionError: Checkpoint has no optimizer state'
  after: .{1,300}? not found
  cause: There is no checkpoint at that path. A relative path starts from the working folder.
  fix: Download the weights, or correct MODEL.WEIGHTS; an absolute path is safest.
  source: fvcore's checkpointer

- code: checkpoint-path
  examples: |
    OSError: work/latest.pth <<is not a checkpoint file>>
    FileNotFoundError: weights/rtmdet.pth <<can not be found>>.
  unlike: 'FileNotFoundError: data/train.json can not be found.'
  before: \.(?:pth|pt|ckpt|pkl|tar)
  cause: There is no checkpoint at that path. A relative path starts from the working folder.
  fix: Download the weights, or correct the path; an absolute path is safest.
  source: mmcv's and mmengine's checkpoint loaders

- code: checkpoint-path
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: 'weights/sam_vit_h.pth'
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: 'images/0001.jpg'"
  after: ': (?:\S+ ){0,3}?\S+\.(?:pth|ckpt|safetensors|pth\.tar)(?!\S)'
  lacks: [in save]
  cause: There is no checkpoint at that path. A relative path starts from the working folder.
  fix: Download the weights, or correct the path; an absolute path is safest.
  source: torch.load

- code: checkpoint-weights-only
  examples: |
    WeightsUnpickler error: <<Unsupported global: GLOBAL>> argparse.Namespace was not an allowed global by default.
  unlike: 'WeightsUnpickler error: Unsupported operand 118'
  after: (?P<kind>[\w.]{1,120})
  cause: >-
    From 2.6, torch.load accepts only tensors and plain values unless told otherwise, and this checkpoint holds a
    {kind}.
  fix: |
    If you trust the file, since loading it can run any code: {export:TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1}
    Or, in the code: torch.load(path, weights_only=False), or allow that one name with torch.serialization.add_safe_globals.
  source: torch.load

- code: checkpoint-weights-only
  examples: |
    _pickle.UnpicklingError: <<Weights only load failed>>. This file can still be loaded
    RuntimeError: <<Cannot use ``weights_only=True`` with>> files saved in the legacy .tar format.
    <<WeightsUnpickler error>>: Can only build Tensor, Parameter or OrderedDict objects, but got <class 'numpy.dtypes.Float64DType'>
  unlike: 'FutureWarning: You are using `torch.load` with `weights_only=False` (the current default value)'
  lacks: ['Unsupported global: GLOBAL', Unsupported operand 118, Unsupported operand 60, Unsupported operand 10, Unsupported operand 0, Unsupported operand 123, Unsupported operand 239]
  cause: >-
    From 2.6, torch.load accepts only tensors and plain values unless told otherwise, and this checkpoint holds more.
  fix: |
    If you trust the file, since loading it can run any code: {export:TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1}
    Or, in the code: torch.load(path, weights_only=False)
  source: torch.load

- code: package-version-conflict
  examples: |
    RuntimeError: version_ <= kMaxSupportedFileFormatVersion INTERNAL ASSERT FAILED. <<Attempted to read a PyTorch file with version>> 3
    RuntimeError: version_ <= <<kMaxSupportedFileFormatVersion>> INTERNAL ASSERT FAILED
    RuntimeError: model.pth <<is a zip archive (did you mean to use torch.jit.load>>()?)
    RuntimeError: <<Only one file(not dir) is allowed in the zipfile>>
    AttributeError: <<Can't get attribute '_rebuild_>>parameter_v2' on <module 'torch._utils'>
  unlike: "AttributeError: Can't get attribute 'Net' on <module '__main__'>"
  cause: The checkpoint was saved by a newer torch than the one that reads it.
  fix: |
    Load it with the torch that saved it, or a later one: {newest_torch}
    Or, with that torch, save it again: torch.save(weights, path, _use_new_zipfile_serialization=False)
  source: torch.load

- code: package-version-conflict
  examples: |
    ValueError: Due to a serious vulnerability issue in `torch.load`, we now <<require users to upgrade torch to at least v2.6>>
  unlike: 'UserWarning: users should upgrade torch when they can'
  cause: transformers refuses to unpickle a checkpoint with a torch before 2.6.
  fix: |
    {pin:torch>=2.6}
    Or load the model's safetensors file: use_safetensors=True
  source: transformers

- code: checkpoint-path
  examples: |
    File "/env/site-packages/torch/serialization.py", line 613, in _load ¶ <<UnicodeDecodeError>>: 'ascii' codec can't decode byte 0x99
  unlike: 'File "data.py", line 9, in read ¶ UnicodeDecodeError: ''ascii'' codec can''t decode byte 0x99'
  before: (?:unpickler\.load\(\)|in _(?:legacy_)?load|pickle\.load\(\w+\)).{0,40}
  cause: The checkpoint holds text that is not UTF-8. As a rule it was saved by Python 2; otherwise it is damaged.
  fix: |
    torch.load(path, encoding="latin1")  # pickle.load takes the same argument
    If that fails too, download it again.
  source: pickle

- code: checkpoint-path
  examples: |
    _pickle.UnpicklingError: <<A load persistent id instruction was encountered>>, but no persistent_load function was specified.
  unlike: A persistent id is optional.
  cause: >-
    The file was saved by torch.save, and is being read as a plain pickle or by a torch too old for it. detectron2 reads
    a file as a plain pickle if its name ends in .pkl.
  fix: Give it a name that ends in .pth, and load it with torch.load.
  source: pickle

- code: package-version-conflict
  examples: |
    AttributeError: 'Upsample' object <<has no attribute 'recompute_scale_factor'>>
    AttributeError: 'GELU' object <<has no attribute 'approximate'>>
    AttributeError: 'Conv2d' object <<has no attribute 'padding_mode'>>
    AttributeError: 'Conv2d' object <<has no attribute '_non_persistent_buffers_set'>>
    AttributeError: 'AvgPool2d' object <<has no attribute 'divisor_override'>>
    AttributeError: 'BatchNorm2d' object <<has no attribute 'track_running_stats'>>
    AttributeError: 'Hardswish' <<object has no attribute 'inplace'>>
  unlike: "AttributeError: 'Options' object has no attribute 'padding_mode'"
  line: "'(?:Upsample|GELU|Conv(?:Transpose)?\\dd|AvgPool\\dd|BatchNorm\\dd|Hardswish|Linear)'|_non_persistent"
  cause: The whole model was pickled by an older torch, whose layers lack an attribute that this torch reads.
  fix: |
    Make the model from its code, and load only the weights: model.load_state_dict(old.state_dict())
    Or set that attribute to its default on each such layer, or load the file with the torch that saved it.
  source: torch.nn

- code: checkpoint-path
  severity: warning
  examples: |
    ValueError: <<Unsupported type found in checkpoint>>! epoch: <class 'int'>
  unlike: 'TypeError: unsupported type found in the batch'
  cause: detectron2 looks for the weights under the key "model", and this checkpoint was saved in another layout.
  fix: 'Save the weights alone, and load that file: torch.save(dict(model=checkpoint["state_dict"]), path)  # or their key'
  source: fvcore's checkpointer; facebookresearch/detectron2 thread 5163

- code: download-failed
  examples: |
    config.yml?dl=1: 238kB [00:00] ¶ yaml.scanner.<<ScannerError>>: mapping values are not allowed here
  unlike: 'yaml.scanner.ScannerError: mapping values are not allowed here in "mine.yml", line 3'
  mentions: ['.yml?dl=1', '.yaml?dl=1']
  cause: The config's link gave a web page in place of the file, as when the file has been deleted from its host.
  fix: |
    Delete it from ~/.torch/iopath_cache. Get the config and the weights from another copy, and give their paths (config_path and model_path in layoutparser).
  source: PyYAML; Layout-Parser/layout-parser thread 227

- code: download-failed
  examples: |
    hash_prefix = HASH_REGEX.search(filename).group(1) ¶ AttributeError: '<<NoneType' object has no attribute 'group'>>
  unlike: "name = re.search(pattern, text).group(1) ¶ AttributeError: 'NoneType' object has no attribute 'group'"
  before: HASH_REGEX.{0,120}
  cause: This torch downloads only weights whose file's name holds a hash, and this one's does not.
  fix: Download the file another way, and load it with torch.load.
  source: torch.hub; stigma0617/VoVNet.pytorch thread 9
