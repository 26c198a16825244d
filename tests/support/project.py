"""A copy of the dbt project with a database of its own, on either engine."""

import json
import os
import re
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from itertools import takewhile
from unittest import mock

import duckdb
import yaml
from dbt.adapters.base.impl import BaseAdapter
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder

from tests.support.quick_dbt import without_debug_events
from tools.dbt_process import copy_project, invoke
from tools.simulator.fleet import END, write_events

NOW = END
COLLECT = ("run", "--select", "+event_archive", "source_status", "rejected_events")
# The models that keep what the logs said. Every verdict is made afresh from them.
INCREMENTAL = (
    "run",
    "--select",
    "+int_lakeflow__update_facts +int_lakeflow__flow_facts +int_lakeflow__expectation_hours",
)
PARSED = {}


def at(time, day=NOW):
    """A time of the day that ends at NOW, such as "10:05" or "10:05:00.106"."""
    return datetime.fromisoformat(f"{day:%Y-%m-%d} {time}")


def plain(value):
    """The same Python value from either engine."""
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(tzinfo=None)
    if isinstance(value, dict):
        return {name: plain(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [plain(inner) for inner in value]
    return float(value) if isinstance(value, Decimal) else value


@dataclass
class Run:
    success: bool = False
    messages: list = field(default_factory=list)
    statements: list = field(default_factory=list)
    statuses: dict = field(default_factory=dict)
    compiled: dict = field(default_factory=dict)

    @property
    def output(self):
        return "\n".join(self.messages)

    @property
    def failures(self):
        """The output without what went well, and without the Java frames that would bury a cause."""
        noise = re.compile(r" of \d+ (START|OK|PASS|SKIP) |^\s+at [\w.$/<>]+\(")
        return "\n".join(line for line in self.output.splitlines() if not noise.search(line))


class Project:
    target = None
    schema = "main"

    def __init__(self, folder):
        self.folder = copy_project(folder / "project")
        self.data = folder / "data"
        self.data.mkdir()
        self.vars = {"lakeflow_as_of": NOW.isoformat()}
        self.environment = {}

    def use(self, *sources, **settings):
        self.vars["lakeflow_sources"] = list(sources)
        return self.set(**settings)

    def set(self, **settings):
        self.vars.update({f"lakeflow_{name}": value for name, value in settings.items()})
        return self

    def with_delta_only_for_state(self):
        return self

    def put_file(self, name, events):
        return str(write_events(self.data / name, events))

    def manifest(self):
        """Parsing is half of a small build, so it is done once for each target and config, unless a test asks."""
        key = (type(self), self.target, (self.folder / "dbt_project.yml").read_text())
        if key not in PARSED:
            with mock.patch.object(self, "vars", {}):
                result = invoke(["parse", *self.arguments(), "--log-level", "error"])
            assert result.success, result.exception
            PARSED[key] = self.schema, result.result.to_msgpack(extended_mashumaro_encoder)
        parsed_schema, packed = PARSED[key]
        manifest = Manifest.from_msgpack(packed, decoder=extended_mashumuro_decoder)
        for node in manifest.nodes.values():
            node.schema = node.schema.replace(parsed_schema, self.schema)
            node.relation_name = node.relation_name and node.relation_name.replace(parsed_schema, self.schema)
        manifest.build_flat_graph()
        return manifest

    def arguments(self):
        places = ["--project-dir", str(self.folder), "--profiles-dir", str(self.folder / "profiles")]
        return [*places, "--target", self.target, "--vars", json.dumps(self.vars), "--log-level-file", "none"]

    def dbt(self, *command, check=True, parse=False, before_statement=None, rewrite=str):
        """Runs a command. `before_statement` sees each statement, and may raise instead. `rewrite` changes it."""
        run = Run()
        execute = BaseAdapter.execute

        def record(adapter, sql, *args, **kwargs):
            if before_statement:
                before_statement(sql)
            run.statements.append(sql)
            return execute(adapter, rewrite(sql), *args, **kwargs)

        def listen(event):
            run.messages.append(event.info.msg)

        with (
            mock.patch.dict(os.environ, self.environment),
            mock.patch.object(BaseAdapter, "execute", record),
            without_debug_events(),
        ):
            manifest = None if parse else self.manifest()
            quiet = ["--log-level", "none", "--no-use-colors", "--no-write-json"]
            # A command's own --vars comes last, and so wins.
            words = [*takewhile(lambda word: word[0] != "-", command)]
            arguments = [*words, *self.arguments(), *quiet, *command[len(words) :]]
            result = invoke(arguments, manifest=manifest, callbacks=[listen])
        run.success = result.success
        run.messages.append(str(result.exception or ""))
        for outcome in getattr(result.result, "results", []):
            if hasattr(outcome, "node") and outcome.node.resource_type != "operation":
                run.statuses[outcome.node.name] = str(outcome.status)
                run.compiled[outcome.node.name] = getattr(outcome.node, "compiled_code", None)
        assert run.success or not check, run.failures
        return run

    def collect(self, **options):
        return self.dbt(*COLLECT, **options)

    def run(self, *selection, **options):
        return self.dbt("run", *(("--select", *selection) if selection else ()), **options)

    def build(self, *flags, **options):
        return self.dbt("build", *flags, **options)

    def schema_of(self, model):
        return self.schema

    def rows(self, model, **equal_to):
        rows = self.query(f"select * from {self.schema_of(model)}.{model}")
        return [row for row in rows if equal_to.items() <= row.items()]

    def event_ids(self):
        return sorted(row["event_id"] for row in self.query(f"select event_id from {self.schema}.event_archive"))

    def statuses(self):
        return {row["source_name"]: row["status"] for row in self.rows("source_status")}


class DuckProject(Project):
    target = "duckdb"
    raw = "raw"

    def __init__(self, folder):
        super().__init__(folder)
        self.database = folder / "monitor.duckdb"
        self.environment = {"LAKEFLOW_DUCKDB_PATH": str(self.database)}
        # On a few rows, more threads only take the other test worker's core.
        profile = self.folder / "profiles/profiles.yml"
        profile.write_text(profile.read_text().replace("config_options:\n", "config_options:\n        threads: 1\n"))

    def query(self, sql):
        with duckdb.connect(self.database) as connection:
            cursor = connection.execute(sql)
            names = [column[0] for column in cursor.description or []]
            return [plain(dict(zip(names, row, strict=True))) for row in cursor.fetchall()]

    def relations(self):
        return {row["name"] for row in self.query("show tables")}

    def put_table(self, name, events, select="*"):
        path = self.put_file(f"tables/{name}.jsonl", events)
        self.query(f"""
            create schema if not exists raw;
            create or replace table raw.{name} as select {select} from (
                select * replace (cast(timestamp as timestamptz) as timestamp)
                from read_json('{path}', sample_size = -1, timestampformat = '%Y'))""")
        return f"raw.{name}"


class SparkProject(Project):
    target = "spark"

    def __init__(self, folder, spark):
        super().__init__(folder)
        self.spark = spark
        self.schema = f"monitor_{uuid.uuid4().hex[:8]}"
        self.raw = f"{self.schema}_raw"
        self.environment = {"LAKEFLOW_SCHEMA": self.schema}
        spark.sql(f"create schema {self.raw}")

    def dbt(self, *command, **options):
        run = super().dbt(*command, **options)
        assert self.spark.conf.get("spark.sql.ansi.enabled") == "true"
        return run

    def query(self, sql):
        def aware(value):
            if isinstance(value, dict):
                return {name: aware(inner) for name, inner in value.items()}
            if isinstance(value, list):
                return [aware(inner) for inner in value]
            return value.astimezone() if isinstance(value, datetime) else value

        return [plain(aware(row.asDict(recursive=True))) for row in self.spark.sql(sql).collect()]

    def relations(self):
        return {row["tableName"] for row in self.query(f"show tables in {self.schema}") if not row["isTemporary"]}

    def put_table(self, name, events, select="*", file_format="parquet"):
        path = self.put_file(f"tables/{name}_{uuid.uuid4().hex}.jsonl", events)
        self.query(f"drop table if exists {self.raw}.{name}")
        self.query(f"""
            create table {self.raw}.{name} using {file_format} as select {select} from (
                select * except (timestamp), cast(timestamp as timestamp) as timestamp from json.`{path}`)""")
        return f"{self.raw}.{name}"

    def with_delta_only_for_state(self):
        """The other tables are Parquet, which Spark makes faster. The tests through dbt-databricks use Delta alone."""
        path = self.folder / "dbt_project.yml"
        settings = yaml.safe_load(path.read_text())
        models = settings["models"]["lakeflow_monitor"]
        models["+file_format"] = "parquet"
        # So that dbt-databricks can read what dbt-spark has built.
        del models["intermediate"]["+schema"]
        log = models["alerts"].setdefault("log", {})
        for layer in (models["archive"], models["staging"], models["intermediate"]["rollups"], log):
            layer["+file_format"] = "delta"
        path.write_text(yaml.safe_dump(settings))
        return self

    def freeze(self, *views):
        """Makes each view a table of its rows, so that Spark plans it once however many tests read it."""
        for view in (f"{self.schema}.{name}" for name in views):
            self.query(f"create table {view}_rows using parquet as select * from {view}")
            self.query(f"alter view {view} as select * from {view}_rows")

    def define_event_log(self, table):
        """Databricks' table function, as a SQL function over one table."""
        self.query(f"""
            create or replace function default.event_log(wanted string) returns table
            return select * from {table} where origin.pipeline_id = wanted""")
