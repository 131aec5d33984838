# Models and data that a program fetches or expects beside it.

- code: download-failed
  examples: |
    huggingface_hub.errors.<<GatedRepoError>>: 401 Client Error.
    OSError: You are trying to <<access a gated repo>>.
    <<Cannot access gated repo>> for url https://hub.example.org/a/b
  unlike: This repo is not gated.
  cause: The model is given only to accounts that have accepted its terms.
  fix: Ask for access on the model's page, and set HF_TOKEN to a token of that account.
  source: huggingface_hub

- code: checkpoint-path
  rank: effect
  examples: |
    HFValidationError: <<Repo id must be in the form>> 'repo_name' or 'namespace/repo_name': './ckpt/a/b'.
    HFValidationError: <<Repo id must use alphanumeric chars>>
    OSError: ckpt/a <<is not a local folder and is not a valid model identifier>>
    OSError: <<Incorrect path_or_model_id>>: './ckpt/a'.
    huggingface_hub.errors.<<RepositoryNotFoundError>>: 404 Client Error.
  unlike: Repo id is valid.
  cause: No folder has that path, so it was taken for the name of a model on the hub, which has no such public model either.
  fix: Download the model's folder, and give its absolute path. If it is a name on the hub, check its spelling, and set HF_TOKEN for a private one.
  source: huggingface_hub and transformers

- code: checkpoint-path
  rank: effect
  examples: |
    OSError: <<Error no file named>> pytorch_model.bin found in directory ckpt.
    OSError: ckpt <<does not appear to have a file named>> config.json.
  unlike: 'An error occurred while trying to fetch a/b: a/b does not appear to have a file named model.safetensors.'
  line: Error
  cause: The model's folder lacks that file. The download is not whole, or the path is that of a folder above or below it.
  fix: Download the whole folder again (for a clone, git lfs pull), and give the path of the folder that holds config.json.
  source: transformers and diffusers

- code: download-failed
  examples: |
    gdown.exceptions.<<FileURLRetrievalError>>: Failed to retrieve file url
    <<Too many users have viewed or downloaded this file>> recently.
    <<Cannot retrieve the public link of the file>>.
    batch response: <<This repository is over its data quota>>.
    batch response: <<This repository exceeded its LFS budget>>.
  unlike: Retrieved the file.
  cause: The host refuses the download, because the file's quota is used up or its link is no longer public.
  fix: Download it in a browser or from another copy that the project names, and put it where the program expects it.
  source: gdown and Git LFS

- code: download-failed
  examples: |
    LookupError: Resource punkt_tab not found. <<Please use the NLTK Downloader>> to obtain the resource
  unlike: import nltk
  before: Resource (?P<name>\w{1,60}) not found\.
  cause: NLTK's data set {name} has not been downloaded.
  fix: python -m nltk.downloader {name}
  source: NLTK

- code: download-failed
  examples: |
    OSError: <<[E050] Can't find model>> 'en_core_web_sm'.
  unlike: Found the model.
  after: (?P<name>\w{1,60})
  cause: spaCy's model {name} has not been downloaded.
  fix: python -m spacy download {name}
  source: spaCy

- code: checkpoint-path
  rank: effect
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: 'data/basicModel_neutral_lbs_10_207_0_v1.0.0.pkl'
    <<AssertionError: Path>> data/smpl does not exist!
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: 'data/smpl_results.json'"
  after: '(?:: \S*(?:basicModel|SMPL[XH]?_(?:NEUTRAL|MALE|FEMALE)|MANO_(?:LEFT|RIGHT)|generic_model)\S*\.(?:pkl|npz)|\S*(?:smpl|mano|flame|body_model)\S* does not exist)'
  cause: The body model's files are not there. Their licence keeps projects from shipping them.
  fix: Register on the model's site (SMPL, SMPL-X, MANO or FLAME), download it, and put the files at that path under the names that the README gives.
  source: smplx

- code: checkpoint-path
  rank: guess
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: 'weights/best.pt'
    NoSuchFile: [ONNXRuntimeError] : 3 : <<NO_SUCHFILE>> : Load model from a.onnx failed
    Load model from /w/checkpoints/parsing.onnx <<failed. File doesn't exist>>
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: 'data/labels.pkl'"
  line: NO_SUCHFILE|(?:weight|checkpoint|ckpt|pretrain|model)[^'"]*\.(?:pt|pkl|bin|onnx|engine)\b
  cause: &no_checkpoint There is no checkpoint at that path. A relative path starts from the working folder.
  fix: &get_the_weights Download the weights, or correct the path; an absolute path is safest.
  source: Python and ONNX Runtime

- code: checkpoint-path
  rank: guess
  examples: |
    RuntimeError: Model /w/weights/clip_RN50.pt <<not found>>; available models = ['RN50']
    RuntimeError: Pretrained weights (./caches/epoch_10.pt) <<not found>> for model ViT-B-16.
    AssertionError: ckpts/sam.pth <<does not exist>>
    FileNotFoundError: model.safetensors <<is not found>>
    ValueError: /w/best.ckpt <<doesn't exist>>
    OSError: model_final.pth <<is not a file>>
  before: '(?:Error|Exception): .{0,300}\.(?:pth|pt|ckpt|safetensors|onnx|pth\.tar)\)?(?: is)?'
  unlike: 'AssertionError: labels.json does not exist'
  cause: *no_checkpoint
  fix: *get_the_weights
  source: models' own loaders

- code: checkpoint-path
  rank: guess
  examples: |
    FileNotFoundError: <<Could not find>> the checkpoint at weights/best.pth
    RuntimeError: <<No checkpoint found at>> 'runs/last.ckpt'
    FileNotFoundError: Model file <<not found>>: models/net.onnx
    ValueError: Weights file <<does not exist>>: ckpts/sam.pt
  line: Error|Exception
  after: '[\w :]{0,30}?\S*\.(?:pth|pt|ckpt|safetensors|onnx)\b(?![./])'
  lacks: [in save]
  unlike: 'FileNotFoundError: Could not find labels.json'
  cause: *no_checkpoint
  fix: *get_the_weights
  source: models' own loaders

- code: checkpoint-path
  examples: |
    ModuleNotFoundError: <<No module named '__torch__'>>
  unlike: "ModuleNotFoundError: No module named 'torch__'"
  cause: The file is a TorchScript model, which torch.load does not read.
  fix: Load it with torch.jit.load. That gives a whole model, not a state_dict.
  source: torch.serialization

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    return super().find_class(mod_name, name) ¶ ModuleNotFoundError: <<No module named>> 'models'
    AttributeError: <<Can't get attribute>> 'SPPF' on <module 'models.common'>
  unlike: "ModuleNotFoundError: No module named 'models'"
  after: (?P<name>(?!DataEdgeAttr)[\w.]*\w)
  mentions: [find_class, unpickler.load, on <module]
  cause: >-
    The file holds pickled objects, and with them the name {name} from the code that saved it. That code is not on the
    path here, or is of another version.
  fix: |
    Load it from the folder of the project that saved it, or put that folder in PYTHONPATH. If the name is a library's, update the library.
    To be free of that code, save model.state_dict() there.
  source: pickle

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    zipfile.<<BadZipFile>>: File is not a zip file
    It stops with: <<File is not a zip file>>.
    <<tarfile.ReadError>>: not a gzip file
    EOFError: <<Ran out of input>>
    EOFError: <<Compressed file ended before the end-of-stream marker>> was reached
    <<End-of-central-directory signature not found>>.
    gzip: stdin: <<not in gzip format>>
    RuntimeError: <<File not found or corrupted>>.
  unlike: import zipfile
  cause: A file is empty, cut short or of another kind than its name says. As a rule its download stopped early or gave a web page.
  fix: Delete it, and any copy in a cache, download it again, and compare its size with the original's.
  source: Python, unzip and gzip

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    ConnectionError: HTTPSConnectionPool(host='example.org', port=443): <<Max retries exceeded with url>>: /a.pth
    ssl.SSLCertVerificationError: [SSL: <<CERTIFICATE_VERIFY_FAILED>>] certificate verify failed
    <<requests.exceptions.HTTPError>>: 403 Client Error: Forbidden for url
    <<requests.exceptions.ConnectionError>>: Connection aborted.
    http.client.<<IncompleteRead>>(1024 bytes read)
    HTTP request sent, <<awaiting response... 40>>4 Not Found
    Error loading the model: <<404 Client Error>>. Entry Not Found for url: https://hub.example.org/a.py
    urllib3.exceptions.<<ConnectTimeoutError>>: Connection to files.example.org timed out.
    ('<<Connection aborted.', Connection>>ResetError(104, 'Connection reset by peer'))
    ERROR: cannot verify files.example.org<<'s certificate, issued by>> a stranger
    <<Failed to download http>>s://files.example.org/model_final.pth
    <<[nltk_data] Error loading>> punkt: the connection was refused
    OSError: <<[Errno 113] No route to host>>
    OSError: <<[Errno 101] Network is unreachable>>
    http.client.<<RemoteDisconnected>>: the other end closed the connection
  unlike: 'HTTP request sent, awaiting response... 200 OK'
  cause: 'A download failed: the network, a proxy or a certificate is in the way, or the address is gone.'
  fix: |
    Take the file's present address from the project's README, download it another way, and give its path.
    Behind a proxy, set HTTPS_PROXY. For a certificate error: {pip} certifi, and set SSL_CERT_FILE to what `python -m certifi` prints.
  source: requests, Python and wget

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    socket.gaierror: [Errno -2] <<Name or service not known>>
    socket.gaierror: [Errno -3] <<Temporary failure in name resolution>>
    socket.gaierror: [Errno 11001] <<getaddrinfo failed>>
    TimeoutError: <<[WinError 10060]>> A connection attempt failed
    ConnectionResetError: <<[WinError 10054]>> The remote host closed the connection
  line: '(?:gaierror|TimeoutError|ConnectionResetError):'
  lacks: [urlopen error, pip._vendor, Retry(total, Max retries]
  unlike: The name is known.
  cause: A host could not be reached. As a rule that is a download, with the network or a proxy in the way.
  fix: Behind a proxy, set HTTPS_PROXY. Or download the file another way, and give its path.
  source: Python's sockets

- code: index-unreachable
  examples: |
    ValueError: <<check_hostname requires server_hostname>>
    ssl.SSLError: [SSL: <<WRONG_VERSION_NUMBER>>] wrong version number
    ValueError: <<Unknown scheme for proxy URL>> URL('socks://proxy.example.org/')
    InvalidSchema: <<Missing dependencies for SOCKS support>>.
  unlike: The proxy is set.
  cause: The proxy's address is of a kind that this client does not take.
  fix: In HTTPS_PROXY and ALL_PROXY, give the proxy's HTTP address, starting with http://. Or unset them.
  source: urllib3, requests and httpx

- code: download-failed
  examples: |
    RuntimeError: The <<daily quota of the file>> images.zip is exceeded
    RuntimeError: Model has been downloaded but the <<SHA256 checksum does not>> match
  unlike: The daily quota is 5 GB.
  cause: 'The download did not give the file: it stopped early, or its host refused it.'
  fix: Delete what was downloaded, and fetch the file another way into the same folder.
  source: torchvision and CLIP

- code: download-failed
  severity: warning
  examples: |
    RuntimeError: <<Dataset not found or corrupted>>. You can use download=True to download it
    RuntimeError: <<Dataset not found. You>> can use download=True to download it
    RuntimeError: <<Error downloading>> train-images-idx3-ubyte.gz
    ValueError: <<The original URL is broken so the>> StanfordCars dataset is not available for automatic download anymore.
  line: 'Error: '
  rank: guess
  unlike: The dataset was not found useful.
  cause: torchvision does not find the dataset's files whole under its root, or could not download them.
  fix: |
    Give download=True, or unpack the files by hand in the layout that the dataset's class documents. Its root is the folder above them.
    If the download fails, delete what it left. A later torchvision may know a newer address.
  source: torchvision.datasets

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    urllib.error.HTTPError: <<HTTP Error 503>>: Service Unavailable
    urllib.error.HTTPError: <<HTTP Error 502>>: Bad Gateway
    urllib.error.HTTPError: <<HTTP Error 500>>: Internal Server Error
    urllib.error.HTTPError: <<HTTP Error 429>>: Too Many Requests
    urllib.error.HTTPError: HTTP Error 403: <<rate limit exceeded>>
  line: HTTP Error
  unlike: 'HTTP Error 410: Gone'
  cause: The server is down or is limiting requests, so the download failed.
  fix: |
    Try again later, or download the file from a mirror and give its path. For torch.hub, give skip_validation=True.
  source: urllib

- code: dataset-missing
  severity: warning
  rank: guess
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: 'datasets/coco/annotations/instances_val2017.json'
    AssertionError: datasets/cityscapes/gtFine/val <<does not exist>>
  line: Error.*(?i:data(?:sets?)?[/\\]+(?:coco|lvis|cityscapes|VOC|ade|nuscenes|kitti|waymo|imagenet|ytvis|scannet))
  unlike: 'FileNotFoundError: [Errno 2] No such file or directory: ''data/mine/train.json'''
  cause: >-
    A file of a public dataset is not where the code looks. Projects do not download these, and a relative path starts
    from the working folder.
  fix: |
    Download that part of the dataset, run any script that the project gives to prepare it, and link it to that path.
    For detectron2, DETECTRON2_DATASETS names the folder that holds coco/ and the others. For OpenMMLab, the config's data_root does.
  source: Python
