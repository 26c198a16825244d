"""The bundle has never been deployed to a workspace. These checks need none: its schema, and the CLI's rules."""

import json
import re
import tomllib
from collections import Counter
from fnmatch import fnmatch
from unittest import mock

import pytest
import regex
import yaml
from jsonschema import Draft202012Validator

from tests.support.bundle import REQUIRED, bundle, bundle_files, job_commands, resources
from tests.support.shared import require_shared
from tools import ROOT


@pytest.fixture(scope="module")
def problems():
    path = require_shared("reference/bundle-schema.json", "`databricks bundle schema` prints it.")
    validator = Draft202012Validator(json.loads(path.read_text()))

    def validate(document):
        # The schema's patterns use \p{L}, which Python's own module lacks.
        with mock.patch("jsonschema._keywords.re", regex):
            return [error.message for error in validator.iter_errors(document)]

    return validate


@pytest.mark.parametrize("path", bundle_files(), ids=lambda path: path.name)
def test_each_file_fits_the_bundle_schema(problems, path):
    assert problems(yaml.safe_load(path.read_text())) == []


@pytest.mark.parametrize("target", ["dev", "prod"])
def test_so_does_each_target_once_its_variables_are_filled_in(problems, target):
    given = {"alert_subscriptions": [{"destination_id": "d"}], "failure_destinations": [{"id": "d"}]}
    filled = bundle(target, **REQUIRED, **given)
    del filled["mode"]
    filled.pop("default", None)
    assert problems(filled) == []
    filled["resources"]["jobs"]["lakeflow_monitor"]["max_concurent_runs"] = 1
    assert problems(filled) != []


def test_resource_keys_are_unique_across_types_and_each_reference_has_its_resource():
    found = resources()
    keys = Counter(key for named in found.values() for key in named)
    assert set(keys.values()) == {1}
    assert "lakeflow_monitor" in found["jobs"]
    references = re.findall(r"\$\{resources\.(\w+)\.(\w+)", json.dumps(found))
    assert references
    assert [(kind, key) for kind, key in references if key not in found[kind]] == []


@pytest.mark.parametrize("path", bundle_files(), ids=lambda path: path.name)
def test_a_yaml_merge_takes_only_an_alias(path):
    """The CLI refuses a map written in place after <<, which YAML itself allows."""
    assert re.findall(r"<<:(?! \*\w+\n).*", path.read_text()) == []


def test_dev_is_paused_and_tells_nobody_and_prod_runs():
    """The CLI sends a production alert with no pause_status of its own, and in dev keeps one that is written out."""
    for target, status in {"dev": "PAUSED", "prod": "UNPAUSED"}.items():
        found = resources(target)
        assert found["alerts"]["open_pages"]["schedule"]["pause_status"] == status
        assert [key for key, job in found["jobs"].items() if "pause_status" in job["schedule"]] == []
        assert (REQUIRED["on_call_email"] in json.dumps(found)) == (target == "prod")
    minimum = bundle("dev", warehouse_id="w")["bundle"]["databricks_cli_version"].removeprefix(">= ")
    assert [int(part) for part in minimum.split(".")] >= [0, 286, 0]


def test_nothing_in_prod_depends_on_who_deploys_once_run_as_is_set():
    """A service principal's user name is an id, which is no address. The API refuses an empty run_as."""
    with pytest.raises(KeyError, match="on_call_email"):
        bundle("prod", warehouse_id="w")
    principal = {"service_principal_name": "an-application-id"}
    for target in ("dev", "prod"):
        filled = bundle(target, **REQUIRED, run_as=principal)
        assert "current_user" not in json.dumps(filled)
        for kind in ("jobs", "alerts"):
            assert all(each["run_as"] == principal for each in filled["resources"][kind].values())
            assert all(len(each["run_as"]) == 1 for each in resources(target)[kind].values())
    # With another run_as than the deployer, the CLI refuses a dashboard that embeds credentials.
    assert [board["embed_credentials"] for board in filled["resources"]["dashboards"].values()] == [False]


def test_prod_has_permissions_and_a_folder_that_not_everyone_can_write_to():
    prod = bundle("prod", **REQUIRED)
    assert re.match(r"/Workspace/(?!Shared/|Users/)", prod["workspace"]["root_path"])
    assert {permission["level"] for permission in prod["permissions"]} == {"CAN_VIEW"}


def test_the_daily_build_is_a_run_of_the_scheduled_job_and_so_never_overlaps_one():
    jobs = resources()["jobs"]
    main, (start,) = jobs["lakeflow_monitor"], jobs["lakeflow_daily"]["tasks"]
    assert start["run_job_task"]["job_id"] == "${resources.jobs.lakeflow_monitor.id}"
    assert (main["max_concurrent_runs"], main["queue"]) == (1, {"enabled": True})

    def commands(build):
        ran, _ = run_of_the_job(build=build)
        (task,) = (task for task in main["tasks"] if task["task_key"] in ran)
        return task["dbt_task"]["commands"]

    (parameter,) = main["parameters"]
    (scheduled,) = commands(parameter["default"])
    build, audit = commands(start["run_job_task"]["job_parameters"][parameter["name"]])
    assert scheduled.startswith("dbt build --selector lean ")
    assert (build.startswith("dbt build "), "--select" in build) == (True, False)
    assert audit.startswith("dbt test --selector audit ")


def run_of_the_job(failing=(), build="lean", **variables):
    """The tasks that run, and whether the run fails, by Databricks' documented rules for run_if and leaf tasks."""
    tasks = resources(**variables)["jobs"]["lakeflow_monitor"]["tasks"]
    states, outcomes = {}, {}
    for task in tasks:
        key = task["task_key"]
        above = {
            "excluded" if outcomes.get(each["task_key"]) not in (None, each.get("outcome")) and "outcome" in each
            else states[each["task_key"]]
            for each in task.get("depends_on", [])
        }  # fmt: skip
        if above == {"excluded"}:
            states[key] = "excluded"
        elif above & {"failed", "upstream failed"} and task.get("run_if") != "ALL_DONE":
            states[key] = "upstream failed"
        else:
            states[key] = "failed" if key in failing else "succeeded"
            if condition := task.get("condition_task"):
                left = condition["left"].replace("{{job.parameters.build}}", build)
                outcomes[key] = json.dumps(left == condition["right"])
    leaves = states.keys() - {each["task_key"] for task in tasks for each in task.get("depends_on", [])}
    ran = {key for key, state in states.items() if state in ("failed", "succeeded")} - outcomes.keys()
    return ran, any("failed" in states[key] for key in leaves)


@pytest.mark.parametrize(("build", "task"), [("lean", "monitor"), ("full", "full_build")])
def test_notify_and_export_are_optional_run_after_a_failed_build_and_hide_no_failure(build, task):
    assert run_of_the_job(build=build) == ({task}, False)
    assert run_of_the_job([task], build) == ({task}, True)
    assert run_of_the_job(build=build, notify="true") == ({task, "notify"}, False)
    for failing in (task, "notify", "export"):
        assert run_of_the_job([failing], build, notify="true", export="true") == ({task, "notify", "export"}, True)


def test_a_run_with_build_check_tries_the_set_up_as_the_job_and_does_nothing_else():
    assert run_of_the_job(build="check", notify="true", export="true") == ({"check"}, False)
    assert run_of_the_job(["check"], "check") == ({"check"}, True)
    (command,) = job_commands("")["check"]
    assert command[:4] == ["run-operation", "check_sources", "--args", "{write: true}"]


def test_serverless_retries_no_task():
    tasks = [task for job in resources()["jobs"].values() for task in job["tasks"] if "environment_key" in task]
    assert len(tasks) == 6
    assert [task["task_key"] for task in tasks if not task.get("disable_auto_optimization")] == []


def is_synced(path):
    """The patterns are those of a .gitignore."""
    patterns = bundle("dev", warehouse_id="w")["sync"]["exclude"]
    return not any(fnmatch(name, pattern) for pattern in patterns for name in (path, *path.split("/")))


def test_the_dashboards_file_is_not_synced_as_a_second_dashboard():
    (board,) = resources()["dashboards"].values()
    assert not is_synced(f"resources/{board['file_path']}")
    assert is_synced("models/alerts/alerts.sql")


def test_the_files_without_which_the_wheel_cannot_be_built_are_synced():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = ["pyproject.toml", "src/lakeflow_monitor/cli.py", *wheel["force-include"]]
    assert [path for path in needed if not is_synced(path)] == []


def test_the_alert_gives_its_address_to_those_who_cannot_see_its_table_in_either_format(problems):
    assert re.findall(r"\{\{(\w+)\}\}", resources()["alerts"]["open_pages"]["custom_description"]) == [
        "ALERT_URL",
        "QUERY_RESULT_TABLE",
    ]
    optional = yaml.safe_load((ROOT / "resources/optional/markdown_alert.yml").read_text())
    markdown = optional["targets"]["prod"]["resources"]["alerts"]["open_pages"]
    assert re.findall(r"@(\w+)", markdown["custom_description"]) == ["ALERT_URL", "QUERY_RESULT_TABLE"]
    # The schema that is at hand is of a CLI without this field.
    assert markdown.pop("custom_template_format") == "MARKDOWN"
    assert problems({"resources": {"alerts": {"open_pages": resources()["alerts"]["open_pages"] | markdown}}}) == []


def test_a_build_that_hangs_ends_only_its_own_task():
    job = resources()["jobs"]["lakeflow_monitor"]
    assert "timeout_seconds" not in job
    assert [task["task_key"] for task in job["tasks"] if not {"condition_task", "timeout_seconds"} & task.keys()] == []


def test_the_commands_tasks_name_its_entry_point_and_the_versions_that_are_tested():
    job = resources()["jobs"]["lakeflow_monitor"]
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    wheel_tasks = [task["python_wheel_task"] for task in job["tasks"] if "python_wheel_task" in task]
    assert {task["entry_point"] for task in wheel_tasks} == scripts.keys()
    installed = {name for environment in job["environments"] for name in environment["spec"]["dependencies"]}
    assert installed - set((ROOT / "requirements/constraints.txt").read_text().split()) == {"${workspace.file_path}"}


def test_a_broken_model_of_an_analysts_mails_only_the_analysts():
    for job in resources(analyst_emails=["analyst@example.com"])["jobs"].values():
        commands = [command for task in job["tasks"] for command in task.get("dbt_task", {}).get("commands", [])]
        reads_their_models = any("lakeflow_custom_models: false" not in command for command in commands)
        expected = "analyst@example.com" if reads_their_models else REQUIRED["on_call_email"]
        assert job["email_notifications"]["on_failure"] == [expected]


@pytest.mark.parametrize("dbt_vars", ["", "lakeflow_on_call: [a@example.com]"])
def test_each_command_has_readable_vars_and_a_thread_for_each_reader(dbt_vars):
    readers = int(re.search(r"'readers': (\d+)", (ROOT / "macros/settings/setting.sql").read_text())[1])
    for command in (command for task in job_commands(dbt_vars).values() for command in task):
        assert (yaml.safe_load(dbt_vars) or {}).items() <= yaml.safe_load(command[command.index("--vars") + 1]).items()
        assert command[0] == "run-operation" or int(command[command.index("--threads") + 1]) >= readers
    outputs = yaml.safe_load((ROOT / "profiles/profiles.yml").read_text())["lakeflow_monitor"]["outputs"]
    assert min(outputs[target]["threads"] for target in ("spark", "databricks")) >= readers


def test_every_variable_is_described():
    variables = yaml.safe_load(bundle_files()[0].read_text())["variables"]
    assert [name for name, variable in variables.items() if not variable.get("description")] == []
