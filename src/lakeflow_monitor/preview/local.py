"""The two previews that need no account: of the sample, and of exported logs."""

import glob
import os
import shutil
from pathlib import Path

from lakeflow_monitor import CommandError
from lakeflow_monitor.preview.folder import Fetched, Origin, claim, dbt_project, start_project


def use_sample(folder: Path) -> Fetched:
    origin, project = Origin("the simulated sample"), dbt_project()
    claim(folder, origin)
    start_project(folder, (project / "seeds/sample_settings.csv").read_bytes())
    shutil.copytree(project / "samples", folder / "raw/events", dirs_exist_ok=True)
    return Fetched(origin, {"lakeflow_sources": [{"files": "raw/events/*.jsonl.gz", "name": "sample"}]})


def use_logs(folder: Path, pattern: str) -> Fetched:
    """The files stay where they are."""
    pattern = os.path.expanduser(pattern)
    location = os.path.normpath(os.path.join(glob.escape(os.getcwd()), pattern))
    if os.path.exists(pattern):
        location = glob.escape(os.path.abspath(pattern))
    if not any(glob.iglob(location, recursive=True)):
        raise CommandError(f"No file matches {pattern}. Give --logs a file, a folder or a pattern such as 'exports/*'.")
    origin = Origin("the logs in", location)
    claim(folder, origin)
    start_project(folder)
    return Fetched(origin, {"lakeflow_sources": [{"files": location, "name": "logs"}]})
