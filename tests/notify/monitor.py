"""The command as a user runs it, and a monitor whose alerts a test writes by hand."""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import md5

import duckdb
import yaml
from dbt.adapters.factory import get_adapter
from dbt.parser.manifest import ManifestLoader

from lakeflow_monitor.cli import run
from tests.notify.receivers import SECRET
from tests.support.project import NOW

TEXTS = """alert_id rule severity pipeline_id pipeline_name table_name owner tier reason unit link workspace_id
    caused_by first_step affected environment what_changed closed_because"""
TYPES = {
    "string": TEXTS,
    "timestamp": "since opened_at closed_at shown_at paged_at",
    "double": "observed_value threshold",
}
STAGED_LOG = f"""
    create table openings ({", ".join(f"{name} {kind}" for kind, names in TYPES.items() for name in names.split())});
    create view int_lakeflow__alert_log as select *, opened_at as recorded_at from openings"""


@dataclass
class Result:
    status: int
    out: str
    err: str


class Command:
    """Each run also checks that no address is in its output or in any log."""

    def __init__(self, project, services, folder, monkeypatch, capsys, caplog):
        self.project, self.services = project, services
        self.monkeypatch, self.capsys, self.caplog = monkeypatch, capsys, caplog
        self.routes_file = folder / "routes.yml"
        # Parsing would be most of each run.
        project.manifest()
        monkeypatch.setattr(ManifestLoader, "get_full_manifest", self.parsed)

    def parsed(self, config, **_):
        manifest = self.project.manifest()
        get_adapter(config).set_macro_resolver(manifest)
        return manifest

    def secret(self, inbox):
        name = inbox.upper().replace(" ", "_")
        self.monkeypatch.setenv(name, self.services.address(inbox))
        return f"${{{name}}}"

    def route(self, *inboxes, **match):
        route = {"match": match, "to": [self.secret(inbox) for inbox in inboxes if "pagerduty" not in inbox]}
        return route | {"pagerduty": [self.secret(inbox) for inbox in inboxes if "pagerduty" in inbox]}

    def use(self, *routes, **more):
        self.routes_file.write_text(yaml.safe_dump({"routes": list(routes), **more}))
        return self

    def to(self, *inboxes):
        return self.use(self.route(*inboxes))

    def arguments(self, *flags):
        for name, value in self.project.environment.items():
            self.monkeypatch.setenv(name, value)
        logs = ["--log-level-file", "debug", "--log-path", str(self.routes_file.parent)]
        return ["notify", "--routes", str(self.routes_file), *flags, *self.project.arguments(), *logs]

    def __call__(self, *flags, status=0):
        self.services.arrivals.clear()
        result = Result(run(self.arguments(*flags)), *self.capsys.readouterr())
        logs = [path.read_text() for path in self.routes_file.parent.glob("*.log")]
        logs += [record.getMessage() for record in self.caplog.records if record.name != "mail.log"]
        assert SECRET not in "".join([result.out, result.err, *logs])
        assert result.status == status, result.err
        return result


class StagedMonitor:
    """The real ledger and queries, over a table that stands in for the alerts' log. Each change takes a minute."""

    def __init__(self, project):
        self.project, self.now = project, NOW
        self.change("""
            create or replace view alert_history as
            select *, closed_at is null and alert_id in (select alert_id from alert_snoozes) as is_quiet from openings;
            create or replace view alerts as select * from alert_history where closed_at is null and not is_quiet;
            delete from openings;
            delete from int_lakeflow__notifications;
            delete from alert_notes;
            delete from alert_snoozes""")

    def change(self, sql, *rows):
        with duckdb.connect(self.project.database) as connection:
            connection.executemany(sql, rows) if rows else connection.execute(sql)
        self.project.set(as_of=self.now.isoformat())

    def tick(self):
        self.now += timedelta(minutes=1)
        return self.now

    def open(self, *names, **columns):
        now = self.tick()
        shared = {"rule": "overdue", "severity": "page", "reason": "No run.", "opened_at": now, "shown_at": now}
        shared |= {"since": now, "paged_at": None if columns.get("severity") == "ticket" else now}
        rows = [{"alert_id": alert_id(name), "pipeline_name": name, **shared, **columns} for name in names]
        insert = f"insert into openings ({', '.join(rows[0])}) values ({', '.join('?' * len(rows[0]))})"
        self.change(insert, *(list(row.values()) for row in rows))

    def update(self, *names, **columns):
        changes = ", ".join(f"{column} = ?" for column in columns)
        update = f"update openings set {changes} where alert_id = ? and closed_at is null"
        self.change(update, *([*columns.values(), alert_id(name)] for name in names))

    def close(self, *names):
        self.update(*names, closed_at=self.tick())

    def snooze(self, name):
        self.change("insert into alert_snoozes (alert_id, ends_at) values (?, '2030-01-01')", [alert_id(name)])

    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)
        self.project.set(as_of=self.now.isoformat())

    def take(self, name, by="ann"):
        self.change("insert into alert_notes values (?, ?, ?, null, true)", [alert_id(name), self.tick(), by])

    def wake(self):
        self.change("delete from alert_snoozes")

    def ledger(self):
        return self.project.rows("int_lakeflow__notifications")


def alert_id(name):
    return md5(name.encode()).hexdigest()
