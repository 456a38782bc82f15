"""Commands that serve the lake and watch over it."""

import gc
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Annotated

import typer

from mapslake.errors import MapslakeError
from mapslake.settings import Settings, is_loopback

log = logging.getLogger("mapslake")

DEFAULT_PORT = 8000
MAX_CONNECTIONS = 256


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"Default: {DEFAULT_PORT}, if it is free.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="On any other address, callers need a token or get only releases.")
    ] = "127.0.0.1",
) -> None:
    """Serve the read API and the metrics, until interrupted."""
    import uvicorn

    from mapslake.web.api.access import TOKEN_SECRET
    from mapslake.web.api.app import build_app, warm_up
    from mapslake.web.api.backend import open_backend

    settings = Settings.from_environment()
    with open_backend(settings) as backend:
        port = settings.claim_port("api", DEFAULT_PORT) if port is None else port
        with _listen(host, port) as listener:
            address, port = listener.getsockname()[:2]
            app = build_app(backend, is_local=is_loopback(address))
            warm_up(backend)
            gc.freeze()  # Searching all that is now in memory for cycles would stall requests.
            shown = f"[{address}]" if ":" in address else address
            log.info("The API is at http://%s:%d/docs. Ctrl-C stops it.", shown, port)
            if not is_loopback(address):
                token_path = settings.data / "secrets" / TOKEN_SECRET
                log.info("Without the token in %s, callers get only approved releases.", token_path)
            # No log of requests: a careless client may put its token in the address.
            config = uvicorn.Config(
                app, log_level="warning", access_log=False, limit_concurrency=MAX_CONNECTIONS
            )
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # To the system, an empty name means every address.
        return socket.create_server((host or "127.0.0.1", port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise MapslakeError(
            f"Cannot listen on {host}, port {port}: {cause}. Change --host or --port."
        ) from None


def alerts(
    test: Annotated[bool, typer.Option("--test", help="Send a test message instead.")] = False,
) -> None:
    """List the open incidents, and send an alert for each that is new."""
    from mapslake.cli.output import print_table
    from mapslake.lake import open_lake
    from mapslake.monitoring.alerts import send_alerts
    from mapslake.monitoring.channels import Message, list_channels
    from mapslake.monitoring.incidents import find_incidents
    from mapslake.registry.load import Registry

    settings = Settings.from_environment()
    if test:
        if not settings.has_alerts:
            raise MapslakeError("Set MAPSLAKE_ALERT_EMAIL or MAPSLAKE_SLACK_WEBHOOK_URL first.")
        for channel, send in list_channels(settings).items():
            send(Message("[mapslake] Test", "Alerts will arrive here."))
            log.info("Sent a test by %s.", channel)
        return
    with open_lake(settings) as lake:
        incidents = find_incidents(lake.db, settings, *Registry(settings).load_all())
        rows = [(each.kind, each.job, each.stage, each.detail) for each in incidents]
        print_table(("kind", "job", "stage", "detail"), rows)
        if faults := send_alerts(lake, patience=timedelta(0)):
            raise MapslakeError("\n".join(map(str, faults)))


@contextmanager
def alert_afterwards(settings: Settings) -> Iterator[None]:
    """Whether or not the block fails, unless somebody interrupts it."""
    try:
        yield
    except Exception:
        with suppress(MapslakeError):  # The run's own error is the one to show.
            _alert_at_once(settings)
        raise
    _alert_at_once(settings)


def _alert_at_once(settings: Settings) -> None:
    """Under cron nothing retries, so an outage is told at once. A channel's fault fails no run."""
    if settings.has_alerts:
        from mapslake.lake import open_lake
        from mapslake.monitoring.alerts import send_alerts

        with open_lake(settings) as lake:
            for fault in send_alerts(lake, patience=timedelta(0)):
                log.warning("%s", fault)
