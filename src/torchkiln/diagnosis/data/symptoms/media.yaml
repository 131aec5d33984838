# Pictures, videos, windows and cameras.
- code: missing-system-library
  examples: |
    OSError: <<Could not find lib geos_c>> or load any of its variants
    OSError: <<Could not find library geos_c>> or load any of its variants
    FileNotFoundError: Could not find module 'C:\env\Library\bin\<<geos_c.dll' (or one of its dependencies)>>.
  unlike: Found the library geos_c.
  cause: This old shapely needs the GEOS library, and the system has none.
  fix: '{pip} --upgrade shapely  # its wheels bring GEOS'
  source: shapely

- code: missing-system-library
  examples: |
    OSError: <<sndfile library not found>>
    RuntimeError: <<Unable to locate turbojpeg library>> automatically.
    ImportError: <<Unable to find zbar shared library>>
  unlike: The library was found.
  cause: The package is a wrapper round a system library that is not installed.
  fix: |
    sudo apt-get install libsndfile1  # or libturbojpeg0 (on Ubuntu, libturbojpeg) or libzbar0, as the message names it
  source: soundfile, PyTurboJPEG and pyzbar

- code: missing-system-library
  severity: warning
  examples: |
    File "/env/site-packages/PIL/ImageFont.py", line 9, in __init__ ¶ OSError: <<cannot open resource>>
  line: OSError
  unlike: cannot open resources folder
  cause: Pillow does not find the font that the code names.
  fix: Give ImageFont.truetype the path of a font that this machine has, or use ImageFont.load_default().
  source: Pillow

- code: missing-system-library
  examples: |
    ImportError: Cannot load backend 'TkAgg' which requires the 'tk' interactive framework, <<as 'headless' is currently running>>
  unlike: Running headless.
  cause: The code asks matplotlib for a window, and there is no display here.
  fix: In the code, write matplotlib.use("Agg"), and save the figure.
  source: matplotlib

- code: package-missing
  examples: |
    ValueError: Key backend: '<<module://matplotlib_inline.backend_inline' is not a valid value>> for backend
  unlike: 'ValueError: Key backend: ''tk'' is not a valid value'
  cause: A notebook has set MPLBACKEND to its own backend, which this Python does not have.
  fix: '{export:MPLBACKEND=Agg}'
  source: matplotlib

- code: device-unsupported
  examples: |
    DisabledFunctionError: <<cv2.imshow() is disabled in Colab>>, because it causes crashes
  unlike: cv2.imshow() shows a picture
  cause: Colab has no windows.
  fix: In the code, use cv2_imshow from google.colab.patches, or save the picture.
  source: Colab

- code: missing-system-library
  severity: warning
  examples: |
    OpenCV: FFMPEG: tag 0x34363278/'x264' <<is not supported with codec id 27>> and format 'mp4'
    <<Could not find encoder for codec>>_id=27, error: Encoder not found
  notice: true
  unlike: Found an encoder for the codec.
  cause: OpenCV's wheels have no H.264 encoder, so the video is not written.
  fix: In the code, write cv2.VideoWriter_fourcc(*"mp4v"). Or take OpenCV from conda-forge.
  source: OpenCV

- code: device-unsupported
  severity: warning
  examples: |
    VIDEOIO(V4L2:/dev/video0): <<can't open camera by index>>
  notice: true
  unlike: Opened the camera by index.
  cause: There is no such camera here. Containers, WSL and hosted notebooks have none of their own.
  fix: Read a video file instead, or start the container with --device /dev/video0.
  source: OpenCV

- code: missing-system-library
  severity: warning
  rank: guess
  examples: |
    <<QObject::moveToThread: Current thread>> (0x1) is not the object's thread (0x2).
  notice: true
  unlike: 'QObject::connect: no such signal'
  cause: OpenCV's wheel brings its own Qt, which clashes with another, as a rule PyQt's.
  fix: python -m pip uninstall -y opencv-python && {pip} --force-reinstall --no-deps opencv-python-headless
  source: Qt

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    cv2.error: Bad argument in function 'rectangle' ¶ <<Layout of the output array img is incompatible with cv::Mat>>
    TypeError: <<Expected Ptr<cv::UMat> for argument>> 'img'
    cv2.error: img <<marked as output argument, but provided NumPy array marked as readonly>>
  unlike: Expected a picture.
  cause: >-
    OpenCV draws only on a contiguous, writable array, and only at integer points. Its releases differ in how strict
    they are.
  fix: Give it np.ascontiguousarray(picture).copy(), and put int() round the coordinates.
  source: OpenCV

- code: device-unsupported
  examples: |
    cv2.error: imgcodecs: <<OpenEXR codec is disabled>>.
  unlike: OpenEXR codec is enabled
  cause: OpenCV reads EXR files only when told to.
  fix: '{export:OPENCV_IO_ENABLE_OPENEXR=1}'
  source: OpenCV

- code: package-missing
  examples: |
    RuntimeError: <<Couldn't find appropriate backend to handle uri>> a.wav
    RuntimeError: <<No audio I/O backend is available>>.
  unlike: The backend is ffmpeg.
  cause: torchaudio reads sound through another library, and finds none.
  fix: '{pip} soundfile'
  source: torchaudio

- code: program-missing
  severity: warning
  rank: guess
  examples: |
    RuntimeWarning: <<Couldn't find ffmpeg or avconv>> - defaulting to ffmpeg, but may not work
    RuntimeError: <<No ffmpeg exe could be found>>.
  unlike: Found ffmpeg.
  cause: The program ffmpeg is not installed, or is not on PATH.
  fix: |
    sudo apt-get install ffmpeg
    Or: conda install -c conda-forge ffmpeg
  source: pydub and imageio
