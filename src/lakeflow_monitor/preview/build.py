"""Runs dbt on the folder, in a process of its own, and shows a progress bar in place of its log."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from lakeflow_monitor import CommandError
from lakeflow_monitor.progress import progress
from lakeflow_monitor.text import shown
from lakeflow_monitor.warehouse import FOLDER_VARIABLE, OWN_TARGET, OWN_VARS, preview_options

OUR_WARNING = "lakeflow_monitor: "
MACRO_STACK = ("> in macro ", "> called by ")


def build(folder: Path) -> list[str]:
    """Gives the package's warnings, such as of a file that could not be read."""
    check_encoding(folder)
    place = folder.resolve()
    command = [
        *(sys.executable, "-P", "-m", "dbt.cli.main", "build", *preview_options(place)),
        *("--exclude-resource-type", "test", "--no-write-json", "--no-version-check", "--no-use-colors"),
        *("--log-format", "json", "--log-format-file", "text", "--log-level-file", "info"),
        # As Warehouse has them, so that it need not parse the project again.
        *("--vars", json.dumps(OWN_VARS), "--target-path", f"target/{OWN_TARGET}"),
    ]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= {FOLDER_VARIABLE: str(place), "PYTHONUTF8": "1"}
    warnings, errors, other_lines = [], [], []
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    with (
        progress("Building", "model") as bar,
        subprocess.Popen(command, cwd=place, env=environment, encoding="utf-8", **pipes) as dbt,
    ):
        for line in dbt.stdout or ():
            try:
                event = json.loads(line)
                name, level, message = (event["info"][key] for key in ("name", "level", "msg"))
            except (ValueError, TypeError, KeyError):
                other_lines.append(line)
                continue
            if name in ("LogModelResult", "LogSeedResult"):
                bar.total = event["data"]["total"]
                bar.update()
            elif name in ("RunResultError", "MainEncounteredError"):
                errors.append(message)
            elif level == "warn" and OUR_WARNING in message:
                warnings.append(message.partition(OUR_WARNING)[2])
    if dbt.returncode:
        lines = "\n".join(errors[:3] or other_lines[-10:]).splitlines() or [f"dbt ended with status {dbt.returncode}."]
        lines = [line for line in lines if line.strip() and not line.lstrip().startswith(MACRO_STACK)]
        cause = "\n".join(f"  {shown(line, 500)}" for line in lines[:30])
        raise CommandError(f"The build failed. Its log is {folder / 'logs/dbt.log'}.\n{cause}")
    return list(dict.fromkeys(warnings))


def check_encoding(folder: Path) -> None:
    """dbt stops at a seed that is not UTF-8, without its name."""
    for seed in sorted(folder.glob("seeds/*.csv")):
        try:
            seed.read_text(encoding="utf-8")
        except UnicodeDecodeError:
            raise CommandError(f'{seed} is not UTF-8. Save it again as "CSV UTF-8".') from None
