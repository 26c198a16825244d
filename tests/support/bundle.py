"""The Databricks bundle, with its variables filled in as the CLI would."""

import re
import shlex

import yaml

from tools import ROOT


def bundle_files():
    return [ROOT / "databricks.yml", *sorted((ROOT / "resources").glob("*.yml"))]


def resources(**values):
    variables = yaml.safe_load((ROOT / "databricks.yml").read_text())["variables"]
    values = {name: variable["default"] for name, variable in variables.items() if "default" in variable} | values

    def fill(node):
        if isinstance(node, dict):
            return {name: fill(inner) for name, inner in node.items()}
        if isinstance(node, list):
            return [fill(inner) for inner in node]
        if isinstance(node, str) and (whole := re.fullmatch(r"\$\{var\.(\w+)\}", node)):
            return fill(values[whole[1]])
        return re.sub(r"\$\{var\.(\w+)\}", lambda use: values[use[1]], node) if isinstance(node, str) else node

    found = {}
    for path in bundle_files()[1:]:
        found |= fill(yaml.safe_load(path.read_text())["resources"])
    return found


def job_commands(dbt_vars):
    """Each command of the job as its arguments, without the word dbt."""
    (job,) = resources(warehouse_id="w", dbt_vars=dbt_vars)["jobs"].values()
    return [shlex.split(command)[1:] for task in job["tasks"] for command in task["dbt_task"]["commands"]]
