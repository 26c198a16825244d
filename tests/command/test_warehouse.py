"""Reading and writing through dbt, with a profile or as a Databricks job."""

import os
import subprocess
import sys
from datetime import UTC
from pathlib import Path
from unittest import mock

import pytest
import yaml

from lakeflow_monitor import CommandError
from lakeflow_monitor.warehouse import Warehouse, WarehouseError, micros
from lakeflow_monitor.workspace import TOKEN_VARIABLE, dbt_options_for
from tests.command.night import MARKUP
from tests.support.project import at

pytestmark = pytest.mark.xdist_group("command")


def test_it_reads_and_commits_beside_a_broken_custom_model_and_after_a_failed_statement(night):
    broken = night.folder / "models/custom/broken.sql"
    broken.write_text("{{ ref('nothing'")
    moment = at("11:00:00.000001").replace(tzinfo=UTC)
    try:
        with Warehouse(night.arguments()) as warehouse:
            with pytest.raises(WarehouseError, match=r"(?s)The macro execute_write failed.*nowhere"):
                warehouse.call("execute_write", sql="delete from nowhere")
            warehouse.call("start_export", destination=MARKUP, since=micros(moment), started_at=0)
            assert {row["since_at"] for row in warehouse.rows("export_positions")} == {moment}
            with pytest.raises(WarehouseError, match="from the same revision"):
                warehouse.rows("of_a_later_release")
    finally:
        broken.unlink()
    reader = "import duckdb, sys; print(*duckdb.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())"
    query = "select destination from int_lakeflow__export_positions"
    assert subprocess.check_output([sys.executable, "-c", reader, night.database, query], text=True).strip() == MARKUP


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--tagret", "x"], "No such option.*--tagret"),
        (["--target", "nowhere"], "does not have a target named 'nowhere'"),
        (["--vars", "{"], "--vars"),
        (["--warehouse-id", "abc"], "--catalog and --schema go together"),
    ],
)
def test_a_bad_option_is_explained(duck, options, words):
    with pytest.raises(CommandError, match=words), Warehouse([*duck.arguments(), *options]):
        pass


def test_a_project_without_the_package_is_told_so(duck, tmp_path):
    (tmp_path / "dbt_project.yml").write_text("{name: theirs, profile: lakeflow_monitor}")
    options = [*duck.arguments(), "--project-dir", str(tmp_path)]
    with pytest.raises(WarehouseError, match="theirs does not have the package"), Warehouse(options):
        pass


def test_a_jobs_profile_names_its_warehouse_and_keeps_the_token_off_the_disk():
    client = mock.Mock()
    client.config.host = "https://localhost"
    client.config.authenticate.return_value = {"Authorization": "Bearer of-the-job"}
    with (
        mock.patch("lakeflow_monitor.workspace.sign_in", return_value=client),
        dbt_options_for("abc", "c", "s") as options,
    ):
        path = Path(options[options.index("--profiles-dir") + 1], "profiles.yml")
        text = path.read_text()
        assert os.environ[TOKEN_VARIABLE] == "of-the-job"
    output = yaml.safe_load(text)["lakeflow_monitor"]["outputs"]["databricks"]
    assert output.items() >= {"host": "localhost", "http_path": "/sql/1.0/warehouses/abc", "schema": "s"}.items()
    assert ("of-the-job" in text, path.exists(), TOKEN_VARIABLE in os.environ) == (False, False, False)
