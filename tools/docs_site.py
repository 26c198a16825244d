"""Turns dbt's static site into build/docs.html, whose lineage opens on the main path and not on every node at once."""

from pathlib import Path

INNER = (
    "update_hours update_facts flow_hours flow_facts pipelines updates flow_runs pipeline_status"
    " faults rule_results identified_faults explanations traced_faults alert_conditions alert_log"
)
MAIN_PATH = [
    "source:lakeflow event_archive stg_lakeflow__events",
    *(f"int_lakeflow__{name}" for name in INNER.split()),
    *(f"path:models/alerts/rules/int_lakeflow__rule_{name}.sql" for name in ("update_failed", "stuck", "overdue")),
    "events_summary flow_runs run_health error_rates path:models/alerts/alerts.sql",
]
# dbt has no setting for these, so they are replaced in its page's script.
CHANGES = {
    '(t.include="",t.exclude="")': f'(t.include="{" ".join(MAIN_PATH)}",t.exclude="")',
    # Only a model's own page highlights what it selects, which would hide the colours of the layers.
    'n=f(t,"horizontal",!0)': 'n=f(t,"horizontal",!!e)',
    "rankSep:200": "rankSep:50",
}


def readable(page: str) -> str:
    for old, new in CHANGES.items():
        if page.count(old) != 1:
            raise SystemExit(f"This dbt's site does not have {old} once. Open target/static_index.html instead.")
        page = page.replace(old, new)
    return page


if __name__ == "__main__":
    output = Path("build/docs.html")
    output.parent.mkdir(exist_ok=True)
    output.write_text(readable(Path("target/static_index.html").read_text(encoding="utf-8")), encoding="utf-8")
    print(f"Wrote {output}")
