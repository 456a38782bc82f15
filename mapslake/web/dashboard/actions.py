"""What a steward does to a dataset: run it, upload files, verify it, certify a delivery."""

import re
import shutil
import tempfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from mapslake.errors import MapslakeError
from mapslake.pipeline.deliveries import apply_decision
from mapslake.pipeline.report import Request
from mapslake.pipeline.stages import run_stage
from mapslake.telemetry.decisions import certify_delivery, withdraw_delivery
from mapslake.web.dashboard.pages import CurrentVisit, name_dag

router = APIRouter(prefix="/datasets/{name}")

MAX_UPLOAD_MB = 500
MAX_UPLOAD_FILES = 200


async def _read_form(visit: CurrentVisit, name: str) -> AsyncIterator[FormData]:
    """The role and the size are checked before a byte of the body is read."""
    await run_in_threadpool(visit.require_steward, name)
    headers = visit.request.headers
    if "transfer-encoding" in headers:
        raise HTTPException(411, "Send the form with its Content-Length.")
    if int(headers.get("content-length", 0)) > MAX_UPLOAD_MB * 1e6:
        raise HTTPException(
            413,
            f"An upload may weigh {MAX_UPLOAD_MB} MB. Zip the file, or load it on the server with "
            f"`mapslake run {name} --file FILE`.",
        )
    async with visit.request.form(max_files=MAX_UPLOAD_FILES, max_fields=20) as form:
        yield form


StewardForm = Annotated[FormData, Depends(_read_form)]


def read_field(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


@router.post("/run")
def start_run(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    visit.visitor.start_run(name_dag(visit.find_spec(name)), {})
    return visit.redirect(f"datasets/{name}", done="run")


@router.post("/upload")
def upload_files(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    spec, year = visit.specs.get_runnable(name), read_field(form, "year")
    if year and not re.fullmatch(r"(1[89]|2[01])[0-9][0-9]", year):
        raise MapslakeError(f"{year!r} is not a year such as 2024.")
    work = visit.site.settings.data / "work"
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as folder, visit.open_writer() as lake:
        request = Request(
            year=int(year) if year else None,
            files=_save_files(form, Path(folder)),
            project=read_field(form, "project") or None,
            uploader=visit.visitor.name,
            run_id=f"upload__{visit.visitor.name}__{datetime.now(UTC).isoformat()}",
        )
        report = run_stage(lake, spec, "download", request)
    if report.has_work:
        # Offline, or a first download from the publisher would at once displace the upload.
        visit.visitor.start_run(name, {"offline": True})
    if report.failures:
        message = "\n".join(map(str, report.failures))
        raise MapslakeError(message.replace(f"{folder}/", "").replace("--year", "the field Year"))
    return visit.redirect(f"datasets/{name}", done="upload" if report.has_work else "same")


@router.post("/verify")
def verify(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    from mapslake.upkeep.verify import verify_criteria, verify_dataset

    with visit.open_writer() as lake:
        findings = [*verify_dataset(lake, name), *verify_criteria(lake, [name])]
    return visit.render("verified", name=name, findings=findings)


@router.post("/deliveries/{batch_id}")
def decide_delivery(visit: CurrentVisit, name: str, batch_id: int, form: StewardForm) -> Response:
    spec, verdict = visit.specs.get_telemetry(name), read_field(form, "verdict")
    if verdict not in ("certified", "withdrawn"):
        raise MapslakeError("A delivery is either certified or withdrawn.")
    decide = certify_delivery if verdict == "certified" else withdraw_delivery
    with visit.open_writer() as lake, apply_decision(lake, spec):
        decide(lake, spec, batch_id, visit.visitor.name, reason=read_field(form, "reason") or None)
    return visit.redirect(f"datasets/{name}", batch=batch_id, done=verdict)


def _save_files(form: FormData, folder: Path) -> tuple[Path, ...]:
    """Each file keeps its own name, which may tell its year, without the sender's folders."""
    paths = []
    for file in form.getlist("files"):
        if not (isinstance(file, UploadFile) and file.filename):
            continue
        name = re.split(r"[/\\]", file.filename)[-1]
        if not (name.strip(".") and name.isprintable() and len(name.encode()) <= 255):
            raise MapslakeError(f"{name[:80]!r} cannot name a file. Rename it.")
        if (folder / name).exists():
            raise MapslakeError(f"Two of the files are named {name}. Rename one.")
        with (folder / name).open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        paths.append(folder / name)
    if not paths:
        raise MapslakeError("Choose at least one file.")
    return tuple(paths)
