"""The command that starts the browser app."""

import threading
import webbrowser

import click

from tracer.app.cli.terminal import in_language, show
from tracer.core.languages import languages
from tracer.core.messages import msg


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="The port (default: the first free one from 8000).")
@click.option("--host", default="127.0.0.1", help="The address to listen on. 0.0.0.0 serves a class on your network.")
@click.option("--browser/--no-browser", default=True, help="Open the app in a browser (default: yes).")
@click.option("--lang", type=click.Choice(languages()), help="The language to open in (default: the browser's).")
@click.pass_context
def serve(context: click.Context, port: int | None, host: str, browser: bool, lang: str | None) -> None:
    """Explore, practise, check and set exercises in a browser.

    Nothing is stored, and nothing is loaded from the network.

    \b
    Examples:
      tracer serve
      tracer serve --host 0.0.0.0 --port 8000
    """
    from tracer.app.web.server import Server, warm_up

    code = context.ensure_object(dict)["lang"] = lang or "en"
    server = Server(host, port)
    warm_up()
    url = server.url + (f"?lang={lang}" if lang else "")
    lines = [msg("The app is at {url}", url=url)]
    if server.class_url:
        lines.append(msg("Anyone on your network can use it at {url}", url=server.class_url))
    lines.append(msg("Press Ctrl+C to stop it."))
    show("".join(in_language(line, code) + "\n" for line in lines))
    if browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
