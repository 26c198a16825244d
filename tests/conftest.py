import os
import time
from random import Random

import pytest

# Neither the machine nor Spark is on UTC, nor on a whole hour from it. DuckDB reads this as it loads.
os.environ["TZ"] = "Asia/Kolkata"
time.tzset()
pytest.register_assert_rewrite("tests.support")

from tests.support.compare import PUBLIC_MODELS  # noqa: E402
from tests.support.estate import SCENARIOS, Estate, captured_logs  # noqa: E402
from tests.support.project import INCREMENTAL, DuckProject, SparkProject  # noqa: E402
from tests.support.quick_dbt import speed_up_dbt  # noqa: E402
from tools import ROOT  # noqa: E402
from tools.dbt_process import start_spark  # noqa: E402
from tools.simulator.fleet import Fleet, simulate  # noqa: E402

speed_up_dbt()
ENGINES = ["duckdb", pytest.param("spark", marks=pytest.mark.spark)]
# The cases share one morning, and would make a storm of it. The region has the storms.
APART = {"storm_minutes": 0}
# The fixtures that build on either engine, each with its group of tests on DuckDB.
SHARED_BUILDS = {"estate": "estate", "duck_estate": "estate", "region": "region", "builds": "two builds"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The users of a shared build share a worker, so that it is made once.

    So do all of Spark's tests, since each Java process spends minutes compiling Spark's code before it is fast.
    """
    for item in items:
        fixtures = set(item.fixturenames)
        if "spark" in fixtures:
            item.add_marker(pytest.mark.spark)
        if fixtures & {"duck", "project"}:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("spark"):
            item.add_marker(pytest.mark.xdist_group("spark"))
        elif shared := [group for fixture, group in SHARED_BUILDS.items() if fixture in fixtures]:
            item.add_marker(pytest.mark.xdist_group(shared[0]))
    items.sort(key=lambda item: item.get_closest_marker("spark") is None)


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    for_small_data = {
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.constraintPropagation.enabled": "false",
        "spark.sql.optimizer.runtime.bloomFilter.enabled": "false",
        "spark.databricks.delta.merge.materializeSource": "all",
        # Off UTC, Delta would read its whole log again after each commit, to check itself.
        "spark.databricks.delta.allFilesInCrc.verificationMode.forceOnNonUTC.enabled": "false",
        # The time goes into planning, which the optimising compiler nearly halves after the first few minutes.
        "spark.driver.extraJavaOptions": "-XX:ReservedCodeCacheSize=768m -XX:MetaspaceSize=512m -Xms4g"
        " -XX:+UseParallelGC -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages",
    }
    # Parquet that DuckDB wrote holds UTC times without a zone.
    zone = {"spark.sql.session.timeZone": "America/St_Johns", "spark.sql.parquet.inferTimestampNTZ.enabled": "false"}
    session = start_spark(tmp_path_factory.mktemp("warehouse"), **for_small_data, **zone)
    yield session
    session.stop()


@pytest.fixture
def duck(tmp_path):
    return DuckProject(tmp_path / "duck")


@pytest.fixture
def on_spark(tmp_path, spark):
    return SparkProject(tmp_path / "spark", spark).with_delta_only_for_state()


@pytest.fixture(params=ENGINES)
def project(request):
    return request.getfixturevalue("duck" if request.param == "duckdb" else "on_spark")


@pytest.fixture(scope="session")
def fleet():
    return simulate(seed=1)


@pytest.fixture(scope="session")
def everything(fleet):
    return Fleet(fleet.logs + SCENARIOS, fleet.end)


@pytest.fixture(scope="session")
def duck_estate(tmp_path_factory, everything):
    """Every case, the simulated fleet and the captured logs, in one clean load."""
    project = DuckProject(tmp_path_factory.mktemp("estate"))
    everything.write_settings(project.folder / "seeds/pipeline_settings.csv")
    captured = [event for events in captured_logs().values() for event in events]
    project.use({"files": project.put_file("all.jsonl", everything.events + captured)})
    return Estate(project, project.set(**APART, audit=True).build("--select", "fqn:*"))


@pytest.fixture(scope="session")
def spark_estate(tmp_path_factory, spark, everything, fleet):
    """The same events in two shuffled parts, through event_log(), a Delta table and files."""
    project = SparkProject(tmp_path_factory.mktemp("estate"), spark).with_delta_only_for_state()
    everything.write_settings(project.folder / "seeds/pipeline_settings.csv")
    captured = [event for events in captured_logs().values() for event in events]
    called, published = captured + fleet.logs[-1].events + fleet.logs[-2].events, fleet.events
    exported = [event for log in SCENARIOS for event in log.events]
    called, published, exported = (Random(0).sample(events, len(events)) for events in (called, published, exported))
    ids = sorted({event["origin"]["pipeline_id"] for event in called})
    sources = [{"table": f"{project.raw}.published"}, {"files": f"{project.data}/*.jsonl"}]
    project.use(*sources, *({"pipeline_id": pipeline_id} for pipeline_id in ids), sweep_hours=0, audit=True, **APART)

    project.dbt("seed")
    for part, command in enumerate([INCREMENTAL, ("build",)], start=1):
        project.define_event_log(project.put_table("called", called[: len(called) * part // 2]))
        project.put_table("published", published[: len(published) * part // 2], file_format="delta")
        project.put_file(f"{part}.jsonl", exported[part - 1 :: 2])
        run = project.dbt(*command)
    project.freeze(*(path.stem for path in ROOT.glob("models/marts/*/*.sql") if path.stem in PUBLIC_MODELS))
    return Estate(project, run)


@pytest.fixture(scope="session", params=ENGINES)
def estate(request):
    return request.getfixturevalue("duck_estate" if request.param == "duckdb" else "spark_estate")
