"""Fetches pipelines, their events and their jobs from the REST API, with GET alone."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

from lakeflow_monitor import CommandError
from lakeflow_monitor.preview import slices, tables
from lakeflow_monitor.preview.client import Client, ForbiddenError, Json, MissingError, RefusedError
from lakeflow_monitor.preview.folder import Fetched, Origin, claim, start_project
from lakeflow_monitor.preview.slices import ENDING, Span, iso, to_json

PIPELINES = "/api/2.0/pipelines"
THREADS = 8
SLICE = timedelta(days=7)
# The rest of a pipeline or a job, such as its clusters' variables, can hold secrets and is not needed.
SPEC_KEYS = ("name", "tags", "configuration", "continuous", "development", "serverless")
KIND_KEYS = ("gateway_definition", "ingestion_definition")
JOB_KEYS = ("tags", "schedule", "trigger", "continuous")


def fetch(client: Client, folder: Path, wanted: Span) -> Fetched:
    listed = list_pipelines(client)
    origin = Origin("the REST API of", client.host, client.workspace_id)
    claim(folder, origin)
    start_project(folder)
    raw = folder / "raw"
    # One that is no longer listed may be deleted or only hidden, so it is asked for too.
    known = [row for path in raw.glob(f"pipelines/*{ENDING}") for row in slices.read(path)]
    names = {row["pipeline_id"]: row["spec"].get("name") for row in known if not row.get("deleted_at")} | listed

    def fetch_one(pipeline_id: str) -> tuple[str, str | None]:
        try:
            fetch_pipeline(client, raw, pipeline_id, wanted)
        except RefusedError as error:
            return pipeline_id, str(error)
        return pipeline_id, None

    outcomes = client.each(fetch_one, list(names), unit="pipeline", threads=THREADS)
    refusals = {pipeline_id: reason for pipeline_id, reason in sorted(outcomes) if reason}
    if len(refusals) == len(names):
        raise CommandError(
            f"None of the {len(names)} pipelines could be read: {next(iter(refusals.values()))} "
            "Ask for the permission CAN VIEW on them, or use --warehouse-id."
        )
    remarks = fetch_jobs(client, raw / f"jobs{ENDING}")

    raw_files = {"api_pipelines": sorted(raw.glob(f"pipelines/*{ENDING}")), "api_jobs": [raw / f"jobs{ENDING}"]}
    since = min([wanted, *slices.settled_spans(raw / "events")]).start
    tables.load(folder, raw_files, "from_api", workspace_id=client.workspace_id, since=since, until=wanted.end)
    own_vars = {
        "lakeflow_sources": [{"files": f"raw/events/*/*{ENDING}", "name": "rest_api"}],
        **tables.workspace_vars(client.host, wanted),
        # No file changes once it is written, so none is read twice.
        "lakeflow_sweep_hours": 1_000_000,
        # What is held of these ends early, and would pass for a pipeline that has stopped.
        "lakeflow_exclude_pipelines": [key for key in refusals if slices.settled_spans(events_folder(raw, key))],
    }
    unread = {key: (names[key] or key, reason) for key, reason in refusals.items()}
    return Fetched(origin, own_vars, unread, remarks)


def list_pipelines(client: Client) -> dict[str, str | None]:
    """Names by id. This first request is also what shows a bad host or token."""
    try:
        pages = list(client.pages(PIPELINES, {"max_results": 100}))
    except ForbiddenError as error:
        raise client.bad_token(error) from None
    except MissingError:
        raise client.bad_host() from None
    except RefusedError as error:
        raise CommandError(f"{client.host} did not list its pipelines: {error} Check the host, or try later.") from None
    names = {row["pipeline_id"]: row.get("name") for page in pages for row in page.get("statuses", ())}
    if not names:
        raise CommandError(
            f"You can see no pipeline in {client.host}. Ask for the permission CAN VIEW on some, or try --sample."
        )
    return names


def events_folder(raw: Path, pipeline_id: str) -> Path:
    return raw / "events" / quote(pipeline_id, safe="")


def fetch_pipeline(client: Client, raw: Path, pipeline_id: str, wanted: Span) -> None:
    key = quote(pipeline_id, safe="")
    path = raw / "pipelines" / f"{key}{ENDING}"
    try:
        reply = client.get(f"{PIPELINES}/{key}")
    except MissingError:
        if not path.exists():
            raise
        slices.store(path, [[to_json(row | {"deleted_at": iso(wanted.end)}) for row in slices.read(path)]])
        return
    spec = reply.get("spec", {})
    kept = picked(spec, SPEC_KEYS) | {kind: {} for kind in picked(spec, KIND_KEYS)}
    row = {"pipeline_id": pipeline_id, "spec": kept, "last_modified": reply.get("last_modified")}
    slices.store(path, [[to_json(row)]])

    folder = events_folder(raw, pipeline_id)
    for span in slices.missing_slices(folder, wanted, SLICE):
        condition = f"timestamp >= '{iso(span.start)}' AND timestamp < '{iso(span.end)}'"
        pages = client.pages(f"{PIPELINES}/{key}/events", {"max_results": 250}, {"filter": condition})
        slices.store_slice(folder, span, wanted.end, (list(map(to_json, page.get("events", ()))) for page in pages))


def fetch_jobs(client: Client, path: Path) -> list[str]:
    """Gives what the user should know, if the jobs cannot be listed."""
    try:
        pages = client.pages("/api/2.2/jobs/list", {"limit": 100, "expand_tasks": True})
        slices.store(path, (list(pipeline_jobs(client, page)) for page in pages))
    except RefusedError as error:
        effect = "Their last reading applies" if path.exists() else "No schedule or owner comes from a job"
        return [f"The jobs could not be listed: {error} {effect}. Set them in seeds/pipeline_settings.csv."]
    return []


def pipeline_jobs(client: Client, page: Json) -> Iterator[str]:
    for job in page.get("jobs", ()):
        # The listing has only a job's first 100 tasks.
        parts = client.pages("/api/2.2/jobs/get", {"job_id": job["job_id"]}) if job.get("has_more") else [job]
        tasks = [pipeline_task(task) for part in parts for task in part.get("settings", {}).get("tasks", ())]
        if any(tasks):
            settings = picked(job["settings"], JOB_KEYS)
            row = picked(job, ("job_id", "created_time")) | {"settings": settings, "tasks": list(filter(None, tasks))}
            yield to_json(row)


def pipeline_task(task: Json) -> Json | None:
    """What is kept of a task that runs a pipeline, itself or in a loop."""
    if inner := task.get("for_each_task", {}).get("task"):
        kept = pipeline_task(inner)
        return kept and kept | picked(task, ("disabled",))
    if "pipeline_task" in task:
        return picked(task["pipeline_task"], ("pipeline_id",)) | picked(task, ("disabled",))
    return None


def picked(whole: Json, keys: tuple[str, ...]) -> Json:
    return {key: whole[key] for key in keys if whole.get(key) is not None}
