"""The Databricks bundle, with its variables filled in as the CLI would."""

import re
import shlex

import yaml

from tools import ROOT

REQUIRED = {"warehouse_id": "w", "on_call_email": "on-call@example.com"}


def bundle_files():
    return [ROOT / "databricks.yml", *sorted((ROOT / "resources").glob("*.yml"))]


def bundle(target="prod", **given):
    """databricks.yml with the target's settings and every resource. Only variables are filled in."""
    root, *included = (yaml.safe_load(path.read_text()) for path in bundle_files())
    chosen = root.pop("targets")[target]
    defaults = {name: variable["default"] for name, variable in root.pop("variables").items() if "default" in variable}
    values = defaults | chosen.pop("variables") | given

    def fill(node):
        if isinstance(node, dict):
            return {name: fill(inner) for name, inner in node.items()}
        if isinstance(node, list):
            return [fill(inner) for inner in node]
        if isinstance(node, str) and (whole := re.fullmatch(r"\$\{var\.(\w+)\}", node)):
            return fill(values[whole[1]])
        return re.sub(r"\$\{var\.(\w+)\}", lambda use: str(values[use[1]]), node) if isinstance(node, str) else node

    found = {}
    for document in included:
        for kind, named in document["resources"].items():
            found.setdefault(kind, {}).update(named)
    return fill(root | chosen | {"resources": found})


def resources(target="prod", **given):
    return bundle(target, **REQUIRED | given)["resources"]


def job_commands(dbt_vars):
    """The commands of each dbt task by its key, each as its arguments without the word dbt."""
    tasks = [task for job in resources(dbt_vars=dbt_vars)["jobs"].values() for task in job["tasks"]]
    return {
        task["task_key"]: [shlex.split(command)[1:] for command in task["dbt_task"]["commands"]]
        for task in tasks
        if "dbt_task" in task
    }
