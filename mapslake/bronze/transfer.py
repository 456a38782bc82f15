"""Streams one HTTP reply to disk, within a deadline and a size."""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import requests

from mapslake.errors import MapslakeError

DEADLINE_FACTOR = 10
CONNECT_TIMEOUT_S = 15
QUIET_S = 2


class TooLargeError(MapslakeError):
    """A reply is over the size limit."""


class Transfer(threading.Thread):
    """A thread of its own, since no socket timeout stops a server that drips bytes."""

    def __init__(
        self,
        session: requests.Session,
        request: requests.PreparedRequest,
        path: Path,
        timeout_s: float,
        max_bytes: float,
    ) -> None:
        super().__init__(daemon=True)
        self.session, self.request, self.path = session, request, path
        self.timeout_s, self.max_bytes = timeout_s, max_bytes
        self.size_bytes = 0
        self.total_bytes: int | None = None
        self._response: requests.Response | None = None
        self._error: Exception | None = None
        self._is_abandoned = False

    def complete(self, label: str) -> requests.Response:
        """Return the response; its body is in the file if its status is 200."""
        deadline = time.monotonic() + DEADLINE_FACTOR * self.timeout_s
        self.start()
        self.join(min(QUIET_S, self.timeout_s))
        if self.is_alive() and sys.stderr.isatty():
            self._show_progress(label, deadline)
        self.join(deadline - time.monotonic())
        if self.is_alive():
            self._is_abandoned = True
            if self._response is not None:
                with suppress(OSError, ValueError, RuntimeError):  # It may have just ended.
                    self._response.raw.shutdown()
            raise requests.Timeout
        if self._error:
            raise self._error
        assert self._response is not None
        return self._response

    def run(self) -> None:
        try:
            self._receive()
        except Exception as error:
            self._error = error

    def _receive(self) -> None:
        options = self.session.merge_environment_settings(self.request.url, {}, True, None, None)
        timeout = (min(CONNECT_TIMEOUT_S, self.timeout_s), self.timeout_s)
        response = self.session.send(
            self.request, timeout=timeout, allow_redirects=False, **options
        )
        self._response = response
        with response:
            if response.status_code != 200 or self._is_abandoned:
                return
            self.total_bytes = response.raw.length_remaining
            if (self.total_bytes or 0) > self.max_bytes:
                raise TooLargeError
            with self.path.open("wb") as file:
                for chunk in response.iter_content(1 << 16):
                    self.size_bytes += file.write(chunk)
                    if self.size_bytes > self.max_bytes:
                        raise TooLargeError

    def _show_progress(self, label: str, deadline: float) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import BarColumn, DownloadColumn, Progress

        columns = ("{task.description}", BarColumn(), DownloadColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task(escape(label[-50:]), total=None)
            while self.is_alive() and time.monotonic() < deadline:
                progress.update(task, completed=self.size_bytes, total=self.total_bytes)
                self.join(0.1)
