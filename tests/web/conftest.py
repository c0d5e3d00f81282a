import subprocess
import sys

import pytest

from tracer.app.web.application import create_app


@pytest.fixture(scope="session")
def client():
    return create_app().test_client()


@pytest.fixture(scope="session")
def served():
    """The address of the real command, on a free port of this computer."""
    command = [sys.executable, "-m", "tracer", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@pytest.fixture
def open_app(browser, served):
    """Opens a page as a new visitor. A script's error, a breach of the policy or a request elsewhere fails the test."""
    contexts, faults = [], []

    def open_page(path, width=1280, height=800, **settings):
        context = browser.new_context(viewport={"width": width, "height": height}, **settings)
        contexts.append(context)
        context.set_default_timeout(20_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: served in request.url or faults.append(request.url))
        page.goto(path if path.startswith(served) else served + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
