"""The catalogue as a separate job builds it from the registry, and as Chromium shows it."""

import json
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright
from support.chromium import chromium
from support.logins import log_in
from support.tiny import CPU_ID, CUDA_ID, T4

from torchkiln.knowledge.remedy import KnownLimit

HOSTILE = (
    "</dd><script>document.title='run'</script><img src=x onerror=\"document.title='run'\">'{{ 7 * 7 }}" + "x" * 90
)


@pytest.mark.quick
def test_a_job_with_no_builds_finds_what_was_last_published(machine, repository, front, oras, home):
    builder, pages = machine("builder"), machine("pages")
    site = pages.project.root / "site"

    def images():
        pages.ok("catalog", "--published", "--repository", repository)
        return {image["id"]: image for image in json.loads((site / "catalog.json").read_text())["images"]}

    cpu, cuda = builder.passed(CPU_ID), builder.passed(CUDA_ID)
    builder.ok("publish", "*", "--repository", repository, "--allow-gpu-untested")
    builder.build(CPU_ID, b"this week's")
    builder.test(CPU_ID, failing="training")
    assert builder.run("publish", CPU_ID, "--repository", repository)[0] == 4
    pages.lock(CPU_ID, epoch=2)

    shown = images()
    assert (shown[CPU_ID]["state"], shown[CPU_ID]["size"]) == ("passed-cpu", cpu.size)
    assert shown[CPU_ID]["pull"]["digest"] == f"{repository}@{cpu.digest}"
    assert "lock has changed" in shown[CPU_ID]["notes"][0]
    assert (site / shown[CPU_ID]["picture"]).is_file()
    assert shown[CUDA_ID]["pull"]["tag"].endswith(f"{cuda.digest[7:19]}-gpu-untested")
    assert shown[f"{CPU_ID}-dev"]["pull"] is None

    builder.test(CUDA_ID, T4)
    builder.ok("publish", CUDA_ID, "--repository", repository)
    oras("tag", f"{repository}@{cuda.digest}", CPU_ID)
    shown = images()
    assert (shown[CUDA_ID]["state"], shown[CUDA_ID]["pull"]["alias"]) == ("passed-gpu", f"{repository}:{CUDA_ID}")
    assert shown[CPU_ID]["pull"] is None
    assert "Does not verify" in (site / "index.html").read_text()

    # A registry that will not answer must not empty the page.
    before = (site / "index.html").read_bytes()
    log_in(home / "docker/config.json", front.address, "tester", "wrong")
    assert pages.run("catalog", "--published", "--repository", repository)[0] == 3
    assert (site / "index.html").read_bytes() == before


@pytest.fixture(scope="module")
def browser():
    program, environment = chromium()
    with sync_playwright() as playwright:
        # Chromium calls home by itself, so it is told that no name resolves.
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=flags, env={**os.environ, **environment})


@pytest.fixture
def address(browser, tiny, repository):
    tiny.passed(CPU_ID)
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, known_limits=(KnownLimit(check="onnx", reason=HOSTILE),))
    tiny.ok("publish", "*", "--repository", repository, "--allow-gpu-untested")
    tiny.ok("catalog")
    handler = partial(SimpleHTTPRequestHandler, directory=tiny.project.root / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_page_in_chromium(browser, address, repository):
    page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
    trouble, requests = [], []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    shown, cuda = page.locator("article:visible h2"), page.locator(f'[id="{CUDA_ID}"]')
    expect(shown).to_have_text([CPU_ID, CUDA_ID])
    expect(cuda).to_contain_text("not GPU-tested")
    expect(cuda.locator("img")).to_have_js_property("naturalWidth", 8)

    page.get_by_label("Your GPU").select_option(label="GH200")
    expect(shown).to_have_text([])
    expect(page.locator("#arm")).to_be_visible()
    for gpu, ids in {"H100": [], "None, only a CPU": [CPU_ID], "T4": [CUDA_ID]}.items():
        page.get_by_label("Your GPU").select_option(label=gpu)
        expect(shown).to_have_text(ids)
        assert page.locator("#nothing").is_visible() == (not ids)
    page.reload()
    expect(cuda.locator(".fit")).to_have_text("Has code for your T4.")
    expect(page.locator(f'[id="{CUDA_ID}-dev"] .fit')).to_have_text("Expected to have code for your T4.")
    page.get_by_label("Your GPU").select_option(label="RTX 4090")
    expect(cuda.locator(".fit")).to_contain_text("May not work on your RTX 4090: nvrtc 11.3 rejects")
    page.get_by_label("Development images").check()
    expect(shown).to_have_text([CUDA_ID, f"{CUDA_ID}-dev"])
    expect(page.locator(f'[id="{CUDA_ID}-dev"]')).to_contain_text("Not built")

    cuda.get_by_role("button").first.click()
    expect(cuda.get_by_role("button").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"docker pull {repository}:{CUDA_ID}-gpu-untested"

    for summary in cuda.locator("summary").all():
        summary.click()
    expect(cuda.locator(".limits dd")).to_have_text(HOSTILE)
    for width in (320, 390, 768, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.title() != "run"
    assert trouble == []
    assert all(url.startswith(address) for url in requests)

    plain = browser.new_page(java_script_enabled=False)
    plain.goto(address)
    expect(plain.locator("article:visible")).to_have_count(4)
