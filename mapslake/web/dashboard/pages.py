"""What every route has at hand, and how a page is written."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import jinja2
import numpy as np
import pandas as pd
from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse
from markupsafe import Markup, escape
from psycopg.rows import dict_row

from mapslake.errors import suggest_nearest
from mapslake.lake import Lake, open_lake
from mapslake.marts.definitions import find_mart_files
from mapslake.pipeline.marts import MARTS
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.load import Registry, Spec
from mapslake.registry.spec import DatasetSpec
from mapslake.web.dashboard.site import Site
from mapslake.web.dashboard.visitor import Visitor


@dataclass
class Visit:
    request: Request

    @property
    def site(self) -> Site:
        return self.request.app.state.site

    @property
    def visitor(self) -> Visitor:
        return self.request.state.visitor

    @cached_property
    def lake(self) -> Lake:
        """Read-only, and shared with other requests: it takes no lock and no transaction."""
        return self.site.open()

    @cached_property
    def specs(self) -> Registry:
        return self.site.load_registry()

    @contextmanager
    def open_writer(self) -> Iterator[Lake]:
        with open_lake(self.site.settings, may_start=False) as lake:
            yield lake

    def find_spec(self, name: str) -> Spec:
        if name not in self.specs.paths:
            nearest = suggest_nearest(name, self.specs.paths)
            raise HTTPException(404, f"There is no dataset {name!r}.{nearest}")
        return self.specs.get(name)

    def is_mart(self, name: str) -> bool:
        return name not in self.specs.paths and name in find_mart_files(self.specs.folders)

    def find_dag(self, name: str) -> str:
        """Return the DAG that makes a dataset or a mart."""
        return MARTS if self.is_mart(name) else name_dag(self.find_spec(name))

    def require_steward(self, name: str) -> None:
        if not self.visitor.may_change(dag := self.find_dag(name)):
            raise HTTPException(403, f"This needs a role that may run the DAG {dag}.")

    def may_see_files(self, spec: Spec) -> bool:
        """Clients' and personal data are for stewards, as is any error that may quote them."""
        is_personal = isinstance(spec, DatasetSpec) and spec.privacy == "personal"
        return not (is_personal or spec.kind == "telemetry") or self.visitor.may_change(
            name_dag(spec)
        )

    def fetch(self, query: Any, parameters: Any = None) -> list[dict[str, Any]]:
        return self.lake.db.cursor(row_factory=dict_row).execute(query, parameters).fetchall()

    def render(self, template: str, **values: Any) -> Response:
        return render(self.request, template, **values)

    def render_in_two(self, template: str, slow: Callable[[], Response], **values: Any) -> Response:
        """Send the page as far as its slow part, for the visitor to read while that is made."""
        before, after = bytes(self.render(template, **values).body).split(b"<!-- slow part -->")

        def write() -> Iterator[bytes]:
            yield before
            yield bytes(slow().body) + after

        return StreamingResponse(write(), media_type="text/html")

    def redirect(self, path: str, **query: Any) -> Response:
        return RedirectResponse(build_url(self.request.state.root, path, **query), 303)


CurrentVisit = Annotated[Visit, Depends(Visit)]


def name_dag(spec: Spec) -> str:
    return "foundation" if isinstance(spec, FoundationSpec) else spec.id


def find_airflow_root(request: Request) -> str:
    return str(request.state.root.rpartition("/")[0])


def build_url(root: str, path: str, /, **query: Any) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{root}/{path}" + (f"?{urlencode(given, doseq=True)}" if given else "")


def render(request: Request, template: str, status_code: int = 200, **values: Any) -> Response:
    page = _templates.get_template(f"{template}.html").render(
        url=lambda path, **query: build_url(request.state.root, path, **query),
        airflow=find_airflow_root(request),
        dag_prefix=request.app.state.site.settings.dag_prefix,
        is_sample=request.app.state.site.settings.is_sample,
        visitor=request.state.visitor,
        query=request.query_params,
        **values,
    )
    return HTMLResponse(page, status_code)


def compile_templates() -> None:
    for name in _templates.list_templates(["html"]):
        _templates.get_template(name)


def write_value(value: Any) -> str:
    """A number keeps two decimals, or four significant digits if it is small."""
    if value is None or value is pd.NA or (isinstance(value, float) and np.isnan(value)):
        return "–"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, float | np.floating):
        return f"{value:.4g}" if -10 < value < 10 else f"{value:,.2f}".removesuffix(".00")
    if isinstance(value, datetime):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    if isinstance(value, date):
        return value.isoformat()
    return f"{value:,}" if isinstance(value, int | np.integer) else str(value)


def _write_exactly(value: Any) -> str:
    return f"{value:,.15g}" if isinstance(value, float) else write_value(value)


def _mark_commands(message: str) -> Markup:
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(message))))


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"value": write_value, "exact": _write_exactly, "message": _mark_commands}
