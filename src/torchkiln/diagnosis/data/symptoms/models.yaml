# Code that is built on transformers, timm, diffusers or gradio, and was written for another release.
- code: package-version-conflict
  examples: |
    ValueError: 'aimv2' <<is already used by a Transformers config>>, pick another name.
  before: (?P<name>[\w-]{1,60})
  unlike: The name is already used by a colleague.
  cause: The installed transformers has since gained a model named {name}, which this code also registers.
  fix: |
    Take the transformers that the project names, or a later release of the project.
    Or give its register calls exist_ok=True.
  source: transformers; microsoft/unilm thread 1354

- code: package-version-conflict
  examples: |
    AttributeError: 'InternLM2ForCausalLM' <<object has no attribute 'generate'>>
    AttributeError: 'Florence2LanguageForConditionalGeneration' <<object has no attribute 'generate'>>
  before: \w+(?:LM|ForConditionalGeneration|LMHeadModel)
  unlike: 'AttributeError: ''Net'' object has no attribute ''generate'''
  cause: >-
    From 4.50, a model of transformers can generate only if it inherits GenerationMixin, and this one was written
    before.
  fix: |
    {pin:transformers<4.50}
    Or add GenerationMixin to the bases of that class.
  source: transformers; OpenGVLab/InternVL thread 1068

- code: package-version-conflict
  examples: |
    AttributeError: 'BertModel' object has no <<attribute 'get_head_mask'>>
    AttributeError: 'BiRefNet' object has no <<attribute 'all_tied_weights_keys'>>
    AttributeError: 'Florence2LanguageConfig' object has no <<attribute 'forced_bos_token_id'>>
    get_extended_attention_mask(mask, shape, device) ¶ TypeError: to() received an invalid combination of arguments - <<got (dtype=torch.device, )>>
  unlike: 'AttributeError: ''BertModel'' object has no attribute ''head'''
  cause: >-
    This model's code was written for transformers 4, and transformers 5 has changed the classes that it builds on.
  fix: |
    {pin:transformers<5}
    Or take a later release of the model's code.
  source: transformers; the trackers of GroundingDINO and Florence-2

- code: package-version-conflict
  examples: |
    AttributeError: 'Florence2ForConditionalGeneration' object has no <<attribute '_supports_sdpa'>>
    AttributeError: 'ChatModel' object has no <<attribute '_extract_past_from_model_output'>>
  unlike: 'AttributeError: ''Net'' object has no attribute ''_supports'''
  cause: This model brings its own code, which uses a private part of an earlier transformers.
  fix: |
    {pin:transformers<4.49}
    Or take a later revision of the model.
  source: transformers; kijai/ComfyUI-Florence2 thread 174

- code: package-version-conflict
  examples: |
    NameError: name '<<init_empty_weights' is not defined>>
  unlike: 'with init_empty_weights():'
  cause: This transformers uses accelerate without checking that it is installed.
  fix: '{pin:accelerate}'
  source: transformers; opendatalab/MinerU thread 2118

- code: package-version-conflict
  severity: warning
  examples: |
    RuntimeError: Error(s) in loading state_dict for RamModel: ¶ Unexpected key(s) in state_dict: "model.<<embeddings.position_ids>>"
  line: (?i)unexpected key
  unlike: self.embeddings.position_ids = ids
  cause: >-
    Newer releases of transformers no longer keep position_ids among a model's weights, and the checkpoint has them.
  fix: |
    Delete that key from the checkpoint's dictionary before loading it, or load with strict=False. Nothing is lost.
  source: transformers

- code: package-version-conflict
  severity: warning
  examples: |
    ValueError: <<size must contain 'shortest_edge' and 'longest_edge'>> keys.
    ValueError: <<size must have one of the following set of keys>>: ({'height', 'width'},)
    ValueError: <<Processor was not found, please check and update>> your processor config.
    ValueError: <<Unrecognized image processor in>> ./model.
    ValueError: <<Unrecognized configuration class>> <class 'app.Config'> for this kind of AutoModel: AutoModelForCausalLM.
  unlike: The size must be even.
  cause: >-
    The installed transformers does not read this model's configuration. As a rule another release of it saved the
    model.
  fix: |
    Take the transformers that the model's config.json names under transformers_version, and load it with the class that its page shows.
  source: transformers; InternScience/OmniCaptioner thread 3

- code: package-version-conflict
  rank: guess
  examples: |
    File "/env/site-packages/transformers/models/auto/configuration_auto.py", line 833, in __getitem__ ¶ raise KeyError(key) ¶ <<KeyError>>: 'internvl'
  after: ': (?P<kind>[\w-]{1,60})'
  frame: transformers/models/auto/configuration_auto\.py
  unlike: 'File "train.py", line 9, in __getitem__ ¶ KeyError: ''internvl'''
  cause: >-
    The installed transformers knows no model of the type {kind}. It is older than the model, or the project's own code
    was to register it.
  fix: |
    {pip} --upgrade transformers tokenizers
    If the model brings its own code, load it as its page shows.
  source: transformers

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/home/me/.cache/huggingface/modules/transformers_modules/Chat/configuration_chat.py", line 51, in __init__ ¶ Key<<Error>>: 'architectures'
  after: ':'
  frame: transformers_modules/
  unless: RuntimeError|OutOfMemory|ImportError|ModuleNotFoundError
  unlike: 'File "/w/configuration_chat.py", line 51, in __init__ ¶ KeyError: ''architectures'''
  cause: The failure is in code that came with the model. As a rule that code was written for another transformers.
  fix: |
    Take the transformers that the model's config.json names under transformers_version, or a later revision of the model.
  source: transformers; modelscope/ms-swift thread 2180

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: 'Qwen2_5_VLModel' <<object has no attribute>> 'embed_tokens'
    AttributeError: 'BasicTransformerBlock' <<object has no attribute>> '_args'
    AttributeError: 'SwinTransformer' <<object has no attribute>> 'pos_drop'
  before: (?-i:(?P<owner>\w+For(?:Causal|Conditional|Masked|Image|Token|Sequence)\w+|(?:Qwen|CLIP|DINO|Dino|T5|Siglip|Mistral|Gemma|Phi|Llava|Roberta|ViT|UNet2D)\w*(?:Model|Config|Attention|Transformer)|\w+Tokenizer(?:Fast)?|BasicTransformerBlock|(?:Swin|Vision)Transformer))
  after: (?P<name>\w+)
  unlike: 'AttributeError: ''MyModel'' object has no attribute ''head'''
  cause: >-
    This {owner} has no {name}. Its library, as a rule transformers, timm or diffusers, moves a model's inner parts
    between releases, so the code was probably written for another.
  fix: Take the release of that library that the project names, or its own copy if it brings one.
  source: transformers, timm and diffusers

- code: package-version-conflict
  examples: |
    TypeError: __init__() got an unexpected <<keyword argument 'pretrained_cfg'>>
    TypeError: __init__() got an unexpected <<keyword argument 'pretrained_cfg_overlay'>>
  unlike: 'TypeError: __init__() got an unexpected keyword argument ''pretrained'''
  cause: Newer releases of timm pass every model arguments that this project's own models do not take.
  fix: |
    Take the timm that the project names, as a rule: {pin:timm==0.4.12}
    Or drop them in the model's factory: kwargs.pop("pretrained_cfg", None), and likewise pretrained_cfg_overlay and cache_dir.
  source: timm

- code: package-version-conflict
  examples: |
    TypeError: __init__() got an unexpected <<keyword argument 'default_cfg'>>
    TypeError: '<<DefaultCfg' object does not support item assignment>>
    TypeError: '<<DefaultCfg' object is not subscriptable>>
    TypeError: '<<PretrainedCfg' object is not subscriptable>>
  unlike: 'TypeError: __init__() got an unexpected keyword argument ''default'''
  cause: This code was written for timm before 0.6, whose models took their settings as a plain default_cfg.
  fix: '{pin:timm==0.5.4}'
  source: timm; facebookresearch/Detic thread 111

- code: package-version-conflict
  severity: warning
  examples: |
    RuntimeError: The shape of the 2D <<attn_mask is torch.Size([77, 77]), but should be>> (128, 128).
  unlike: attn_mask is torch.Size([77, 77])
  cause: >-
    From 2.26, open_clip puts the batch first in its transformer, and this code still swaps the axes before it
    calls that.
  fix: |
    {pin:open-clip-torch<2.26}
    Or remove the two permute(1, 0, 2) round that call.
  source: open_clip

- code: package-version-conflict
  severity: warning
  examples: |
    RuntimeError: <<Model config for>> convnext_large_d_320 not found.
  after: (?P<name>[\w./-]{1,80}) not found
  unlike: Model config for training follows.
  cause: >-
    The installed open_clip has no model named {name}. It is older than that model, or the project brings its own copy
    of open_clip.
  fix: |
    If the project holds an open_clip folder, uninstall open-clip-torch and install the project: {pip} -e .
    Otherwise: {pip} --upgrade open-clip-torch
  source: open_clip; wusize/CLIPSelf thread 10

- code: package-version-conflict
  examples: |
    ValueError: The deprecation tuple ('Model', '0.29', 'It has moved.') <<should be removed since diffusers' version>> 0.30.2 is >= 0.29
  after: \S+ is >= (?P<limit>\d[\d.]*\d)
  unlike: The file should be removed since it is old.
  cause: This code brings a copy of a part of diffusers, which refuses to run beside diffusers {limit} or later.
  fix: '{pin:diffusers<{limit}}'
  source: diffusers; TemryL/ComfyUI-IDM-VTON thread 81

- code: package-version-conflict
  examples: |
    ValueError: infer_schema(func): Parameter q <<has unsupported type torch.Tensor>>. The valid types are
  unlike: The parameter has unsupported type str.
  cause: A package registers an operator with type hints that this torch cannot read yet.
  fix: |
    {newest_torch}
    Or take an earlier release of the package in the traceback.
  source: torch.library; vladmandic/sdnext thread 4878

- code: package-version-conflict
  examples: |
    AssertionError: <<no_sync context manager is incompatible with gradient partitioning>> logic of ZeRO stage 3
  unlike: 'with model.no_sync():'
  cause: DeepSpeed 0.16 refuses a call that older releases of transformers and accelerate make.
  fix: |
    {pin:deepspeed<0.16}
    Or update transformers and accelerate.
  source: DeepSpeed; deepspeedai/DeepSpeed thread 6793

- code: package-version-conflict
  examples: |
    ValueError: <<Unexpected keyword arguments: `compute_on_step>>`
  unlike: 'Unexpected keyword arguments: size'
  cause: torchmetrics has removed compute_on_step, which this code still passes.
  fix: |
    {pin:torchmetrics<0.9}
    Or, in the code, leave that argument out.
  source: torchmetrics; OpenDriveLab/UniAD thread 228

- code: removed-api
  examples: |
    AttributeError: 'Button' object has no <<attribute 'style'>>
  before: (?:Button|Gallery|Image|Textbox|Row|Column|Chatbot|Video|Dropdown|Slider) object has no
  unlike: 'AttributeError: ''Axes'' object has no attribute ''style'''
  cause: gradio 4 removed the style method of its components, which this code still uses.
  fix: '{pin:gradio<4}'
  source: gradio

- code: removed-api
  examples: |
    File "/env/site-packages/gradio/component_meta.py", line 167, in wrapper ¶ TypeError: Image.__init__() <<got an unexpected keyword argument>> 'tool'
    TypeError: Image.__init__() <<got an unexpected keyword argument>> 'source'
  after: (?P<name>tool|source|shape|brush_radius|brush_color|enable_queue)\b
  mentions: [gradio, Image.__init__(, Audio.__init__(, Video.__init__(, Blocks.launch(]
  unlike: 'TypeError: Reader.__init__() got an unexpected keyword argument ''source'''
  cause: gradio 4 removed the argument {name}, which this code still passes.
  fix: '{pin:gradio<4}'
  source: gradio

- code: package-version-conflict
  examples: |
    ImportError: cannot import name 'AttrsDescriptor' <<from 'triton.>>compiler.compiler'
    AttributeError: Cannot set attribute 'src' directly. Use '<<_unsafe_update_src>>()'
  line: Error
  unlike: from triton.runtime import driver
  cause: >-
    The installed Triton is not the one that the package in the traceback was written for. Each torch needs one release
    of Triton.
  fix: |
    See the Triton that torch asks for, with python -m pip check, and install that. On Windows, take the triton-windows of that number.
    If another package than torch raised this, update that package.
  source: Triton

- code: device-unsupported
  examples: |
    ValueError: Your setup <<doesn't support bf16/gpu>>. You need Ampere GPU with cuda>=11.0
    ValueError: <<--tf32 requires Ampere>> or a newer GPU arch
    RuntimeError: <<cutlassF: no kernel found to launch>>!
    RuntimeError: Expected <<q_dtype == at::kHalf || (is_sm8x>> && q_dtype == at::kBFloat16) to be true, but got false.
    Assertion `!(srcMmaLayout && dstMmaLayout) && "<<Unexpected mma -> mma layout conversion>>"' failed.
  unlike: Training with bf16 on the GPU.
  cause: >-
    The code asks for bfloat16 or TF32, which need a GPU of compute capability 8.0 or later. This GPU is older, or torch
    does not see it.
  fix: 'Use float16 or float32: --bf16 False --fp16 True --tf32 False, or torch_dtype=torch.float16.'
  source: transformers, torch and Triton; lm-sys/FastChat thread 399

- code: extension-without-cuda
  examples: |
    AttributeError: /env/bitsandbytes/<<libbitsandbytes_cpu.so: undefined symbol>>: cget_col_row_stats
    NameError: name '<<cuda_setup' is not defined>>
    Error <<named symbol not found at line>> 529 in file /src/bitsandbytes/csrc/ops.cu
    <<CUDA SETUP: WARNING! libcuda.so not found>>!
  unlike: 'CUDA SETUP: Loading binary'
  cause: bitsandbytes sees no GPU, or has no library for this GPU and this torch's CUDA.
  fix: |
    {pip} --upgrade bitsandbytes
    Then see what it looks for: python -m bitsandbytes
  source: bitsandbytes

- code: build-tool-missing
  examples: |
    AssertionError: <<Unable to pre-compile async_io>>
    LINK : fatal error LNK1181: cannot open input <<file 'aio.lib'>>
  unlike: async_io is not needed here.
  cause: DeepSpeed tries to compile its asynchronous reader, which needs Linux's libaio.
  fix: |
    Build without it: {export:DS_BUILD_AIO=0 DS_BUILD_OPS=0}
    Or: sudo apt-get install libaio-dev
  source: DeepSpeed; deepspeedai/DeepSpeed thread 3211

- code: package-version-conflict
  examples: |
    x, indices, lengths, longest, used = unpad_input(x, mask) ¶ ValueError: <<not enough values to unpack (expected 5, got 4)>>
  before: \bunpad_input\(.{0,160}
  unlike: 'a, b, c, d, e = box ¶ ValueError: not enough values to unpack (expected 5, got 4)'
  cause: >-
    This code expects the five values that unpad_input returns from flash-attn 2.7 on, and an older one is installed.
  fix: |
    {pin:flash-attn>=2.7}
    Or, in the code, drop the fifth name.
  source: flash-attn's bert_padding.py

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    TypeError: fwd(): <<incompatible function arguments>>. The following argument types are supported
  before: '\b(?:varlen_)?[fb]wd(?:_kvcache)?\(\):'
  unlike: 'TypeError: resize(): incompatible function arguments.'
  cause: >-
    The Python code and the compiled flash-attn do not agree on a function's arguments, so the code was written for
    another release of it.
  fix: Take the flash-attn that the calling package names, and uninstall until no other copy is left.
  source: pybind11

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    Warning: <<import flash_attn rms_norm fail>>, please install FlashAttention layer_norm
    Warning: <<import flash_attn rotary fail>>, please install FlashAttention rotary
  unlike: import flash_attn
  cause: An optional extension of flash-attn is not installed. The model runs without it, only slower.
  fix: 'To have it, compile that folder under csrc/ in a clone of flash-attention: {pip} --no-build-isolation .'
  source: Qwen's model code

- code: gpu-arch-unsupported
  examples: |
    AssertionError: SM89 <<kernel is not available. Make sure you GPUs>> with compute capability 8.9.
  unlike: The kernel is not available.
  cause: SageAttention was built without the kernels for this GPU, or they do not load with this torch.
  fix: Take a wheel of it whose name has this torch and CUDA, or compile it again where the GPU is visible.
  source: SageAttention

- code: abi-mismatch
  examples: |
    ImportError: <<Failed to import libnatten>>. This could be due to an invalid/incomplete install.
    ImportError: <<Failed to import NATTEN's CPP backend>>.
  package: natten
  unlike: Imported libnatten.
  cause: NATTEN's compiled part does not load. It was not built, or was built for another torch or CUDA.
  fix: '{rebuild}'
  source: NATTEN; LMMMEng/OverLoCK thread 5

- code: package-missing
  examples: |
    <<assert FLASH_ATTN_2_AVAILABLE>> ¶ AssertionError
  package: flash-attn
  after: '[\s^]*AssertionError'
  unlike: assert FLASH_ATTN_2_AVAILABLE
  cause: This code needs flash-attn, which is not installed for this Python or does not import.
  fix: |
    {get}
    If it is installed, see why it fails: python -c "import flash_attn"
  source: Wan-Video/Wan2.1 thread 40

- code: removed-api
  examples: |
    TypeError: <<dot() got an unexpected keyword argument 'trans_b'>>
    TypeError: <<dot() got an unexpected keyword argument 'trans_a'>>
  unlike: tl.dot(a, b, trans_b=True)
  cause: This kernel was written for a Triton from before 2.0, whose dot could transpose its arguments.
  fix: |
    In the code, write tl.dot(a, tl.trans(b)) for trans_b=True, and likewise for trans_a.
    Or choose the model's plain attention, which many take when Triton is not installed.
  source: Triton
