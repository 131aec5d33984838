"""A check that starts the image as `docker run` would. It runs in the image, on Python 3.8 or later.

torchkiln appends a call of `main` with the check's settings.
"""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress

SECONDS_TO_ANSWER = 180
SECONDS_TO_STOP = 10


def wait_for_answer(server: subprocess.Popen[bytes], address: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline, last = time.monotonic() + SECONDS_TO_ANSWER, "no answer"
    while time.monotonic() < deadline:
        if server.poll() is not None:
            sys.exit(f"it exited with {server.returncode} before {address} answered")
        try:
            with opener.open(address, timeout=SECONDS_TO_ANSWER) as response:
                return f"{address} answered {response.status}"
        except urllib.error.HTTPError as error:
            if error.code != 503:  # what a server says while it loads its model
                sys.exit(f"{address} answered {error.code}")
            last = "still 503"
        except OSError as error:
            last = str(error)
        time.sleep(0.2)
    sys.exit(f"{address} did not answer within {SECONDS_TO_ANSWER} s: {last}")


def main(settings: str) -> None:
    check = json.loads(settings)
    command = check["command"]
    try:
        env = {**os.environ, **check["env"]}
        process = subprocess.Popen(command, cwd=check["workdir"], env=env, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{shlex.join(command)} cannot be started: {error}")
    if not check["http"]:
        if process.wait() != check["exit_code"]:
            sys.exit(f"{shlex.join(command)} exited with {process.returncode}, not {check['exit_code']}")
        print(f"\nexited with {process.returncode}")
        return
    try:
        answer = wait_for_answer(process, check["http"])
    finally:
        process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(SECONDS_TO_STOP)
        process.kill()
    print(f"\n{answer}")
