import os
import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest

from ruleqa import Table
from ruleqa.web.api import create_app
from ruleqa.web.network import LOOPBACK, listen, server_for

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
BASE_GAME = Table()


@pytest.fixture
def serve(referee):
    """Starts a real server on loopback, and gives a client for it."""
    with ExitStack() as stack:

        def start(table=BASE_GAME, token=None):
            listener = stack.enter_context(listen(LOOPBACK, 0))
            url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
            server = server_for(create_app(referee, table, token))
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 10)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30))

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    missing = pytest.fail if os.environ.get("CI") else pytest.skip
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        missing("The browser tests need chromium on PATH.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("The browser tests need the playwright package.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def phone(browser):
    """A blank page at phone size. A script error, or a breach of the security policy, fails the test."""
    context = browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: faults.append(line.text) if "Security Policy" in line.text else None)
    yield page
    context.close()
    assert not faults


@pytest.fixture
def page(phone, client):
    phone.goto(str(client.base_url))
    phone.get_by_label("Your question").wait_for()
    return phone
