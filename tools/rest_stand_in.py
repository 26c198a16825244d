"""A stand-in for a workspace's REST API, on loopback. It is written from Databricks' documentation alone.

It pages, throttles and refuses, and keeps a record of the requests. Its SQL warehouse runs no SQL: it knows the one
form of select that the preview sends.
"""

import json
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from tools.simulator.log import Event
from tools.simulator.truth import Row

TOKEN = "stand-in-token-5f0c1d"
WAREHOUSE_ID = "stand-in-warehouse"
SELECT = re.compile(
    r"select to_json\(struct\(\*\), map\([^()]*\)\) from (?P<table>[\w.]+) where "
    r"(?:(?P<constant>true|false)"
    r"|(?P<column>\w+) >= timestamp '(?P<start>.+)' and (?P=column) < timestamp '(?P<end>.+)')"
)


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.body = status, {"error_code": code, "message": message}


class Request(NamedTuple):
    method: str
    path: str
    query: dict[str, str]
    body: Row
    has_token: bool


@dataclass
class Pipeline:
    spec: Row
    # Oldest first, and encoded beforehand, so that serving a page costs next to nothing.
    times: list[float]
    events: list[bytes]


def seconds_of(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def as_served(event: Event) -> bytes:
    """The API nests the details, and leaves out null fields."""
    served = without_nulls(event) | ({"details": json.loads(event["details"])} if event.get("details") else {})
    return json.dumps(served, separators=(",", ":")).encode()


def token_of(*position: int) -> str:
    return urlsafe_b64encode(json.dumps(position).encode()).decode()


def position_of(token: str) -> list[int]:
    return list(json.loads(urlsafe_b64decode(token)))


def invalid(message: str) -> ApiError:
    return ApiError(400, "INVALID_PARAMETER_VALUE", message)


@dataclass
class Workspace:
    """`with Workspace() as workspace`. Give the SDK `environment`, which can reach nothing else."""

    workspace_id: str = "4100000001"
    pipelines: dict[str, Pipeline] = field(default_factory=dict)
    jobs: list[Row] = field(default_factory=list)
    tables: dict[str, list[Row]] = field(default_factory=dict)
    # Ids of pipelines, names of tables, and "jobs".
    forbidden: set[str] = field(default_factory=set)
    # Pipelines that are left out of the listing.
    hidden: set[str] = field(default_factory=set)
    # The share of what was asked for that each page holds, in turn.
    page_shares: tuple[float, ...] = (1, 0.3, 0, 1)
    # Every request of this number is answered with 429.
    throttle_every: int = 0
    most_rows: int = 100_000
    chunk_rows: int = 200
    # Called before each answer. It may raise an ApiError.
    on_request: Callable[[Request], None] = lambda _: None
    requests: list[Request] = field(default_factory=list)
    throttled: int = 0
    statements: list[list[Row] | str] = field(default_factory=list)

    def __enter__(self) -> Self:
        self._numbers, self._pages, self._lock = count(1), count(), threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (Handler,), {"workspace": self}))
        self.host = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def environment(self, home: Path) -> dict[str, str]:
        """A whole environment. With the type named, the SDK tries no other way of signing in."""
        signing_in = {"DATABRICKS_HOST": self.host, "DATABRICKS_TOKEN": TOKEN, "DATABRICKS_AUTH_TYPE": "pat"}
        return {"HOME": str(home), "PATH": "/usr/bin:/bin", "TZ": "Asia/Kolkata", "NO_PROXY": "*", **signing_in}

    def put_pipeline(self, pipeline_id: str, spec: Row, events: Iterable[Event]) -> None:
        served = sorted((seconds_of(row["timestamp"]), as_served(row)) for row in events if row["level"] != "METRICS")
        self.pipelines[pipeline_id] = Pipeline(spec, [time for time, _ in served], [text for _, text in served])

    def put_job(
        self, job_id: int, pipeline_ids: list[str], created: str = "2021-01-01T00:00Z", **settings: Any
    ) -> None:
        tasks = [{"task_key": key, "pipeline_task": {"pipeline_id": key}} for key in pipeline_ids]
        settings = {"name": f"job {job_id}", **settings, "tasks": settings.get("tasks", []) + tasks}
        self.jobs.append({"job_id": job_id, "created_time": int(seconds_of(created) * 1000), "settings": settings})

    def answer(self, request: Request) -> Row | list[Any] | bytes:
        self.requests.append(request)
        self.on_request(request)
        parts = request.path.strip("/").split("/")
        if parts == [".well-known", "databricks-config"]:
            return {"workspace_id": self.workspace_id}
        if parts[0] == "storage":
            return self.download(request, int(parts[1]), int(parts[2]))
        if not request.has_token:
            raise ApiError(401, "UNAUTHENTICATED", "The credential is not valid for this workspace.")
        if self.throttle_every and next(self._numbers) % self.throttle_every == 0:
            self.throttled += 1
            raise ApiError(429, "REQUEST_LIMIT_EXCEEDED", "Too many requests.")
        match request.method, parts:
            case "GET", ["api", "2.0", "pipelines"]:
                listed = [key for key in self.pipelines if key not in self.hidden]
                statuses = [{"pipeline_id": key, "name": self.pipelines[key].spec["name"]} for key in listed]
                return self.listing("statuses", statuses, request.query, "max_results")
            case "GET", ["api", "2.0", "pipelines", key]:
                return {"pipeline_id": key, "spec": self.pipeline(key).spec, "last_modified": 1_600_000_000_000}
            case "GET", ["api", "2.0", "pipelines", key, "events"]:
                return self.events(self.pipeline(key), request.query)
            case "GET", ["api", "2.2", "jobs", "list"]:
                return self.list_jobs(request.query)
            case "GET", ["api", "2.2", "jobs", "get"]:
                (job,) = [job for job in self.jobs if str(job["job_id"]) == request.query["job_id"]]
                page = self.listing("tasks", job["settings"]["tasks"], request.query | {"limit": "100"}, "limit")
                return job | {"settings": job["settings"] | {"tasks": page.pop("tasks", [])}} | page
            case "POST", ["api", "2.0", "sql", "statements"]:
                return self.start_statement(request.body)
            case "GET", ["api", "2.0", "sql", "statements", number]:
                return self.outcome(int(number))
            case "GET", ["api", "2.0", "sql", "statements", number, "result", "chunks", chunk]:
                return self.chunk(int(number), int(chunk))
            case "POST", ["api", "2.0", "sql", "statements", _, "cancel"]:
                return {}
        raise ApiError(404, "ENDPOINT_NOT_FOUND", f"There is no {request.method} {request.path}.")

    def check_allowed(self, name: str) -> None:
        if name in self.forbidden:
            raise ApiError(403, "PERMISSION_DENIED", f"This user may not view {name}.")

    def pipeline(self, key: str) -> Pipeline:
        self.check_allowed(key)
        if key not in self.pipelines:
            raise ApiError(404, "RESOURCE_DOES_NOT_EXIST", f"The pipeline {key} does not exist.")
        return self.pipelines[key]

    def page_size(self, asked: str | None, most: int) -> int:
        if not 0 < int(asked or 25) <= most:
            raise invalid(f"A page holds at most {most}.")
        return int(int(asked or 25) * self.page_shares[next(self._pages) % len(self.page_shares)])

    def listing(self, name: str, rows: list[Row], query: dict[str, str], size_key: str) -> Row:
        start = position_of(query["page_token"])[0] if "page_token" in query else 0
        end = start + self.page_size(query.get(size_key), 100)
        page = {name: rows[start:end], "next_page_token": rows[end:] and token_of(end)}
        return {key: value for key, value in page.items() if value}

    def list_jobs(self, query: dict[str, str]) -> Row:
        self.check_allowed("jobs")
        most = 100 if query.get("expand_tasks") == "true" else 0
        jobs = []
        for job in self.jobs:
            tasks = job["settings"]["tasks"]
            jobs.append(job | {"settings": job["settings"] | {"tasks": tasks[:most]}, "has_more": len(tasks) > 100})
        return self.listing("jobs", jobs, query, "limit")

    def events(self, pipeline: Pipeline, query: dict[str, str]) -> bytes:
        """Newest first."""
        if query.keys() - {"max_results", "page_token" if "page_token" in query else "filter"}:
            raise invalid("A page_token goes with max_results alone, and this stand-in knows no order_by.")
        low, high = position_of(query["page_token"]) if "page_token" in query else (0, len(pipeline.times))
        for condition in filter(None, query.get("filter", "").split(" AND ")):
            found = re.fullmatch(r"timestamp *([<>]=?) *'(\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z)'", condition)
            if not found:
                raise invalid(f"The filter {condition} is not understood.")
            place = (bisect_left if found[1] in (">=", "<") else bisect_right)(pipeline.times, seconds_of(found[2]))
            low, high = (max(low, place), high) if ">" in found[1] else (low, min(high, place))
        start = max(low, high - self.page_size(query.get("max_results"), 250))
        fields = [b'"events":[%b]' % b",".join(reversed(pipeline.events[start:high]))] if start < high else []
        fields += [b'"next_page_token":"%b"' % token_of(low, start).encode()] if low < start else []
        return b"{%b}" % b",".join(fields)

    def start_statement(self, body: Row) -> Row:
        if body.get("warehouse_id") != WAREHOUSE_ID:
            raise ApiError(404, "NOT_FOUND", "The warehouse does not exist.")
        if (body.get("disposition"), body.get("format")) != ("EXTERNAL_LINKS", "JSON_ARRAY"):
            raise invalid("This stand-in serves results as links to JSON arrays.")
        with self._lock:
            self.statements.append(self.run(body["statement"]))
            number = len(self.statements) - 1
        # The first finds the warehouse stopped.
        return self.outcome(number) if number else {"statement_id": "0", "status": {"state": "PENDING"}}

    def run(self, statement: str) -> list[Row] | str:
        """The rows, or the error."""
        found = SELECT.fullmatch(statement)
        if not found:
            return "[PARSE_SYNTAX_ERROR] This stand-in knows one form of select."
        if found["table"] in self.forbidden:
            return f"[INSUFFICIENT_PERMISSIONS] This user has no SELECT on {found['table']}."
        if found["table"] not in self.tables:
            return f"[TABLE_OR_VIEW_NOT_FOUND] There is no {found['table']}."
        rows = [] if found["constant"] == "false" else self.tables[found["table"]]
        if found["column"]:
            start, end = seconds_of(found["start"]), seconds_of(found["end"])
            rows = [row for row in rows if start <= seconds_of(row[found["column"]]) < end]
        return rows if len(rows) <= self.most_rows else "System Table query returned too much data."

    def outcome(self, number: int) -> Row:
        rows = self.statements[number]
        if isinstance(rows, str):
            return {"statement_id": str(number), "status": {"state": "FAILED", "error": {"message": rows}}}
        result = self.chunk(number, 0) if rows else {}
        return {"statement_id": str(number), "status": {"state": "SUCCEEDED"}, "result": result}

    def chunk(self, number: int, index: int) -> Row:
        link = {"chunk_index": index, "external_link": f"{self.host}/storage/{number}/{index}?signature=of-the-link"}
        if (index + 1) * self.chunk_rows < len(self.statements[number]):
            link["next_chunk_internal_link"] = f"/api/2.0/sql/statements/{number}/result/chunks/{index + 1}"
        return {"external_links": [link]}

    def download(self, request: Request, number: int, index: int) -> list[Any]:
        if request.has_token:
            raise invalid("A signed link takes no other credential.")
        rows = self.statements[number][index * self.chunk_rows : (index + 1) * self.chunk_rows]
        return [[json.dumps(without_nulls(row))] for row in rows]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    workspace: Workspace

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        has_token = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), body, has_token)
        try:
            status, reply = 200, self.workspace.answer(request)
        except ApiError as error:
            status, reply = error.status, error.body
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(content)

    def __getattr__(self, name: str) -> Callable[[], None]:
        """Any other method is recorded too."""
        if name.startswith("do_"):
            return self.do_GET
        raise AttributeError(name)

    def log_message(self, *_: object) -> None:
        pass
