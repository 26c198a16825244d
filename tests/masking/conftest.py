import uuid

import pytest

from tests.conftest import ENGINES
from tests.support.project import DuckProject, SparkProject


class Masker:
    """Runs the macro over a table of texts, in one query and with no build."""

    def __init__(self, project):
        self.project = project
        run = project.dbt("compile", "--inline", "{{ lakeflow_monitor.mask_secrets('text') }}")
        self.expression = run.compiled["inline_query"]

    def __call__(self, texts):
        """Each text as it is masked, by the text."""
        texts = list(texts)
        path = self.project.put_file(f"{uuid.uuid4().hex}.jsonl", [{"n": n, "text": t} for n, t in enumerate(texts)])
        table = f"json.`{path}`" if self.project.target == "spark" else f"read_json('{path}')"
        rows = self.project.query(f"select n, {self.expression} as masked from {table}")
        return {texts[row["n"]]: row["masked"] for row in rows}


@pytest.fixture(scope="session", params=ENGINES)
def mask(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("masking")
    on_spark = request.param == "spark"
    return Masker(SparkProject(folder, request.getfixturevalue("spark")) if on_spark else DuckProject(folder))
