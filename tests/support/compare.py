"""Compares the models of two projects."""

import json

import yaml

from tools import ROOT

# These say how and when events were collected, which is what the compared projects differ in.
COLLECTION_COLUMNS = {"loaded_at", "source_name", "link"}
NOT_COMPARED = {
    "alert_history",
    "alert_notes",
    "alert_snoozes",
    "source_status",
    "rejected_events",
    "dashboard_costs",
    "pipeline_costs",
    "update_costs",
    "update_jobs",
    "slowest_flows",
}
JSON_COLUMNS = {"origin", "sequence", "error", "details", "extra_columns"}


def documented_models():
    for path in sorted((ROOT / "models").rglob("*.yml")):
        yield from yaml.safe_load(path.read_text()).get("models", [])


PUBLIC_MODELS = [
    model["name"]
    for model in documented_models()
    if not model["name"].startswith(("int_", "stg_")) and model["name"] not in NOT_COMPARED
]
ROLLUPS = sorted(path.stem for path in ROOT.glob("models/intermediate/rollups/*.sql"))
# The definitions are a lookup that only a whole build fills, and are compared through table_changes.
INCREMENTS = ["stg_lakeflow__events", *(name for name in ROLLUPS if name != "int_lakeflow__definitions")]
EVERY_MODEL = PUBLIC_MODELS + INCREMENTS


def comparable(value):
    """Without absent fields, which an export may write as null or leave out, and without rounding noise."""
    if isinstance(value, dict):
        return {name: comparable(inner) for name, inner in sorted(value.items()) if inner is not None}
    if isinstance(value, list):
        return [comparable(inner) for inner in value]
    if isinstance(value, str):
        # JSON text may keep half of a character as an escape, where a column has "?".
        return value.encode(errors="replace").decode()
    return round(value, 6) + 0.0 if isinstance(value, float) else value


def contents(project, model):
    rows = []
    for row in project.rows(model):
        # What a timeline has of alerts depends on when builds ran, as their history does.
        if model == "pipeline_timeline" and row.pop("event_number") and row["alert_id"]:
            continue
        for name in JSON_COLUMNS & row.keys():
            if isinstance(row[name], str) and row[name].endswith("}"):
                row[name] = json.loads(row[name])
        for name in ("heartbeats", "failure_times", "lag_readings", "edits", "definitions"):
            if row.get(name):
                row[name].sort(key=str)
        rows.append(repr(comparable({name: row[name] for name in row.keys() - COLLECTION_COLUMNS})))
    return sorted(rows)


def assert_same(project, reference, models=PUBLIC_MODELS):
    for model in models:
        found, expected = contents(project, model), contents(reference, model)
        extra, missing = sorted(set(found) - set(expected)), sorted(set(expected) - set(found))
        assert (extra[:2], missing[:2], len(found)) == ([], [], len(expected)), model
