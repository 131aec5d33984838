"""A package mirror on loopback that can misbehave, and small packages to put on it."""

import base64
import hashlib
import io
import json
import socket
import tarfile
import threading
import zipfile
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

CP39 = "cp39-cp39-linux_x86_64"
JSON_PAGE = "application/vnd.pypi.simple.v1+json"


def closed_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def wheel(name, version, *, requires=(), tag="py3-none-any", files=None):
    """The file name and bytes of a wheel that pip can install."""
    stem = f"{name.replace('-', '_')}-{version}"
    metadata = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    members = {
        **(files or {}),
        f"{stem}.dist-info/METADATA": "\n".join(metadata) + "\n",
        f"{stem}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    members[f"{stem}.dist-info/RECORD"] = "".join(f"{path},,\n" for path in [*members, f"{stem}.dist-info/RECORD"])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in members.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return f"{stem}-{tag}.whl", buffer.getvalue()


def sdist(name, version, *, build_requires):
    """An sdist whose metadata is complete, so that nobody has to run it."""
    stem = f"{name.replace('-', '_')}-{version}"
    members = {
        "PKG-INFO": f"Metadata-Version: 2.2\nName: {name}\nVersion: {version}\n",
        "pyproject.toml": f"[build-system]\nrequires = {list(build_requires)!r}\n",
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for path, text in members.items():
            member = tarfile.TarInfo(f"{stem}/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return f"{stem}.tar.gz", buffer.getvalue()


class Mirror:
    """Serves `files`, by path. Each request first takes one of `faults[path]`, if any is left.

    A fault is a status code, "cut" (half of the body, then silence ends), "stall", "no-range", or other bytes.
    """

    def __init__(self, *, login=None, tls=None):
        self.files = {}
        self.faults = defaultdict(list)
        self.requests = []
        self.login = login
        self.stalling = threading.Event()
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mirror = self
        # uv opens dozens of connections at once, and each one beyond the default five would wait a second or more.
        self._server.socket.listen(128)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add_link(self, page, href, text):
        self.files[page] = self.files.get(page, b"<!DOCTYPE html>\n") + f'<a href="{href}">{text}</a><br>\n'.encode()

    def add_to_index(self, index, name, filename, content, *, stated="right"):
        """As the PyTorch index has it: a page for each project, the files a folder above, and not always a hash."""
        self.files[f"{index}/{filename}"] = content
        digest = (sha256(content) if stated == "right" else stated) if isinstance(content, bytes) else None
        self.add_link(
            f"{index}/{name}/", f"{index}/{quote(filename)}" + (f"#sha256={digest}" if digest else ""), filename
        )

    def add_to_json_index(self, index, name, filename, content, *, uploaded=None, yanked=False):
        """As Astral's index has it: pages only in JSON (PEP 691), and files in a folder named by their hash."""
        digest = sha256(content.read_bytes() if isinstance(content, Path) else content)
        self.files[f"/artifacts/{digest}/{filename}"] = content
        file = {"filename": filename, "url": f"/artifacts/{digest}/{quote(filename)}", "hashes": {"sha256": digest}}
        file |= {"yanked": yanked} | ({"upload-time": f"{uploaded}T12:00:00Z"} if uploaded else {})
        page = self.files.setdefault(f"{index}/{name}/", {"meta": {"api-version": "1.0"}, "name": name, "files": []})
        page["files"].append(file)

    def add_to_flat_page(self, folder, filename, content):
        """As detectron2's pages have it: no hashes, and a name that does not tell the torch version."""
        self.files[f"{folder}/{filename}"] = content
        self.add_link(f"{folder}/index.html", quote(filename), filename)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        mirror = self.server.mirror
        path = unquote(self.path.replace("+", " "))  # as S3 reads it
        mirror.requests.append((self.command, path, self.headers.get("Range")))
        fault = mirror.faults[path].pop(0) if mirror.faults[path] else None
        if (
            mirror.login
            and self.headers.get("Authorization") != "Basic " + base64.b64encode(mirror.login.encode()).decode()
        ):
            fault = 401
        in_json = isinstance(mirror.files.get(path), dict)
        if in_json and JSON_PAGE not in self.headers.get("Accept", ""):
            fault = 406
        if isinstance(fault, int) or path not in mirror.files:
            self.send_response(fault or 404)
            self.send_header("Retry-After", "0")
            self.end_headers()
            return
        body = fault if isinstance(fault, bytes) else mirror.files[path]
        body = body.read_bytes() if isinstance(body, Path) else json.dumps(body).encode() if in_json else body
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if fault != "no-range" else 0
        self.send_response(416 if start and start >= len(body) else 206 if start else 200)
        self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        self.send_header("Content-Length", str(max(0, len(body) - start)))
        kind = "text/html" if path.endswith(("/", ".html")) else "application/octet-stream"
        self.send_header("Content-Type", JSON_PAGE if in_json else kind)
        self.end_headers()
        if self.command == "GET":
            with suppress(ConnectionError):  # a client may give up
                self.wfile.write(body[start : (start + len(body)) // 2 if fault in ("cut", "stall") else None])
        if fault == "stall":
            mirror.stalling.set()
            mirror.closing.wait(60)
