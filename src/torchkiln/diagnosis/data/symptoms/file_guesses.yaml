# Downloads and checkpoints that fail for one of several possible causes.
- code: download-failed
  rank: guess
  examples: |
    File "/env/site-packages/torch/hub.py", line 611, in download_url_to_file ¶ <<urllib.error.>>URLError: <urlopen error [Errno -3] Temporary failure in name resolution>
  unlike: 'File "scrape.py", line 9, in main ¶ urllib.error.URLError: <urlopen error timed out>'
  mentions: [download_url_to_file, iopath/common/download, 'iopath\common\download', fvcore/common/download, load_state_dict_from_url]
  after: (?:URL|HTTP|ContentTooShort)Error
  cause: >-
    The weights could not be downloaded: the network, a proxy or a certificate is in the way, or the address is gone.
  fix: |
    Download the file another way, and give its path in place of the address.
    Behind a proxy, set HTTPS_PROXY. For a certificate error: {pip} certifi, and set SSL_CERT_FILE to what `python -m certifi` prints.
  source: urllib

- code: download-failed
  rank: guess
  examples: |
    OSError: <<We couldn't connect to>> 'https://hub.example.org' to load this file
    huggingface_hub.errors.<<LocalEntryNotFoundError>>: An error happened while trying to locate the file
    ValueError: Connection error, and <<we cannot find the requested files in the>> cached path.
    OSError: <<Can't load tokenizer for 'bert-base>>-uncased'.
  unlike: We couldn't connect to the camera.
  line: Error|requested files
  cause: The model's files are not in the cache, and the hub could not be reached.
  fix: |
    Behind a proxy, set HTTPS_PROXY, or set HF_ENDPOINT to a mirror.
    Or download the model's folder on another machine, and give its path in place of the model's name.
  source: transformers and huggingface_hub

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    urllib.error.<<HTTPError: HTTP Error>> 403: Forbidden
    <<HTTP Error 403: Forbidden>>
    <<HTTP Error 404: Not Found>>
    urllib.error.<<URLError: <urlopen error>> timed out>
  unlike: import urllib.error.HTTPError
  cause: 'A download failed: the network, a proxy or a certificate is in the way, or the address is gone.'
  fix: |
    Take the file's present address from the project's README, download it another way, and give its path.
    Behind a proxy, set HTTPS_PROXY. For a certificate error: {pip} certifi, and set SSL_CERT_FILE to what `python -m certifi` prints.
  source: urllib

- code: checkpoint-path
  rank: guess
  examples: |
    what(): read_bytes == 8 ASSERT FAILED at ../caffe2/<<serialize/inline_container>>.h:182
  unlike: '#include <caffe2/serialize/inline_container.h>'
  line: FAILED|fail
  unless: '[Ww]rit|unexpected pos'
  cause: The model's file could not be read. It is absent or cut short, or was saved by another version of torch.
  fix: Check its path and size, and load it with the torch or libtorch that saved it.
  source: torch's reader of archives

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Error(s) in loading state_dict for>> Net: Missing key(s) in state_dict: "conv.weight".
    size mismatch for head.weight: <<copying a param with shape>> torch.Size([81, 1024]) from checkpoint
    <<Unexpected key(s) in state_dict>>: "module.conv.weight"
    <<Missing key(s) in state_dict>>: "conv.weight"
  unlike: No errors in loading the state_dict.
  cause: The checkpoint's keys or shapes are not the model's. It is for another config, or for another version of the code.
  fix: |
    Build the model with the config and the number of classes that the checkpoint was trained with.
    If its keys start with "module.", strip that. If it holds "model" or "state_dict", load that entry.
  source: torch.nn.Module

- code: checkpoint-path
  severity: warning
  rank: guess
  notice: true
  examples: |
    <<Some model parameters or buffers are not found in the checkpoint>>:
    Skip loading parameter 'head.weight' <<to the model due to incompatible shapes>>: (81, 1024) in the checkpoint but (4, 1024) in the model!
  unlike: All parameters are found in the checkpoint.
  lacks: [Traceback, 'Error:']
  cause: >-
    Part of the model was not loaded from the checkpoint, and keeps random weights. That is as it should be when
    training starts with new classes. For inference it means that the config is not the checkpoint's.
  fix: For inference, use the config and the number of classes that the checkpoint was trained with.
  source: fvcore's checkpointer

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    torch.hub.load(repository, name) ¶ <<Remote end closed connection without response>>
  unlike: The remote end closed the connection.
  mentions: [hub.load, download, urlopen, urlretrieve]
  cause: A download failed, because the server or a proxy closed the connection.
  fix: Try again, or download the file another way and give its path. Behind a proxy, set HTTPS_PROXY.
  source: Python's http.client

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    Failed to initialize the model. ¶ <<Review the parameters to initialize a Unstructured>>TableTransformerModel obj
  unlike: Review the parameters before you start.
  cause: unstructured could not load one of its models, and hides why. As a rule its download failed.
  fix: Check that this machine reaches the model hub (HTTPS_PROXY, HF_ENDPOINT), or copy the model into ~/.cache/huggingface.
  source: unstructured-inference

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    weights = checkpoint["state_dict"] ¶ <<KeyError>>: 'state_dict'
    for key in caffe2_checkpoint["blobs"].keys(): ¶ <<KeyError>>: 'blobs'
  before: (?:checkpoint|ckpt|state_dict|weights|torch\.load\([^\]]{1,120})\w*\[\w+\].{0,80}
  after: ': (?P<key>blobs|state_dict|model(?:_state(?:_dict)?)?|module|optimizer|epoch|meta|params(?:_ema)?|net|ema)\b'
  unlike: 'name = options["model"] ¶ KeyError: ''model'''
  cause: >-
    The code expects {key} in the checkpoint, and this one has another layout. It is from another project, format or
    version.
  fix: |
    See what it holds: print(torch.load(path).keys())
    Take the checkpoint that belongs to this code, or set its format in the config (in SlowFast: CHECKPOINT_TYPE), or read the key that it has.
  source: projects' loaders of checkpoints

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    KeyError: "CascadeRCNN: 'backbone.layers.0.blocks.0.attn.<<relative_position_bias_table>>'"
    KeyError: 'layers.0.bn1.<<running_mean>>'
    KeyError: 'layers.0.conv<<.weight>>'
  line: 'KeyError: .*\w\.\w+\.\w'
  unlike: 'KeyError: ''weight'''
  cause: >-
    A name of a weight is in the checkpoint or in the model, and not in both. The checkpoint is for another model, or
    for the whole where a backbone was expected.
  fix: |
    Take the checkpoint that belongs to this config. In OpenMMLab, give a whole model's as load_from, and only a backbone's as pretrained.
  source: projects' loaders of checkpoints

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    <<download failed, retrying>>, 1 attempt left
    Connecting to files.example.org:443... <<failed: Connection timed out>>.
    curl: (6) <<Could not resolve host>>: files.example.org
    curl: (28) <<Failed to connect to>> files.example.org port 443
  lacks: ['fatal: unable to access']
  unlike: The download did not fail.
  cause: 'A download failed: the network or a proxy is in the way, or the address is gone.'
  fix: Behind a proxy, set HTTPS_PROXY. Or download the file another way, and put it where the program expects it.
  source: wget, curl and downloaders of models
