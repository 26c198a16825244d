"""Everything that a release offered is still there."""

import re

import pytest
import yaml

from tests.support.compare import documented_models
from tools import ROOT


def load(path):
    return yaml.safe_load((ROOT / path).read_text())


RELEASED = load("tests/release/interface.yml")


def test_each_model_keeps_its_columns_and_their_types(duck_estate):
    documented = {model["name"]: model for model in documented_models()}
    for name, columns in RELEASED["models"].items():
        # A contract holds a model to these types. The optional marts are built in test_system_tables.py.
        types = {column["name"]: column.get("data_type") for column in documented[name]["columns"]}
        assert columns.items() <= types.items(), name
        assert documented[name].get("config", {}).get("contract", {}).get("enforced") or not any(columns.values()), name
        if name not in ("pipeline_costs", "update_costs", "update_jobs"):
            built = [row["column_name"] for row in duck_estate.project.query(f"describe {name}")]
            assert built[: len(columns)] == list(columns), name


def test_each_macro_keeps_its_arguments(duck_estate):
    macros = duck_estate.project.manifest().macros
    for name, arguments in RELEASED["macros"].items():
        macro = macros[f"macro.lakeflow_monitor.{name}"]
        signature = re.search(rf"macro {name}\((.*?)\) ", macro.macro_sql)[1]
        assert re.findall(r"(?:^|, )(\w+)", signature)[: len(arguments)] == arguments, name


def vars_that_are_read():
    paths = [
        ROOT / "dbt_project.yml",
        *(path for top in ("macros", "models", "tests") for path in (ROOT / top).rglob("*.sql")),
    ]
    text = "".join(path.read_text() for path in paths)
    names = re.findall(r"(?:setting\('|threshold\('|is_asked_for\('|named_table_cells\('|var\('lakeflow_)(\w+)'", text)
    return [f"lakeflow_{name}" for name in names]


OFFERED = {
    "selectors": lambda: [selector["name"] for selector in load("selectors.yml")["selectors"]],
    "targets": lambda: load("profiles/profiles.yml")["lakeflow_monitor"]["outputs"],
    "bundle_variables": lambda: load("databricks.yml")["variables"],
    "make_commands": lambda: re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE),
    "vars": vars_that_are_read,
}


@pytest.mark.parametrize("kind", OFFERED)
def test_each_name_is_still_offered(kind):
    assert set(RELEASED[kind]) - set(OFFERED[kind]()) == set()


def test_each_seed_keeps_its_columns():
    for name, columns in RELEASED["seeds"].items():
        assert set(columns) <= set((ROOT / f"seeds/{name}.csv").read_text().splitlines()[0].split(",")), name
