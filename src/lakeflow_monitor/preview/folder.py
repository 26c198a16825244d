"""The preview's folder: a small dbt project that has the package, beside the raw files and the database."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from lakeflow_monitor import CommandError
from lakeflow_monitor.warehouse import PACKAGE, PREVIEW_MARK

PARTS = ("analyses", "macros", "models", "samples", "seeds", "tests/data", "dbt_project.yml", "selectors.yml")
OWN_LINES = re.compile(r"(?ms)(^  # From here, the preview writes[^\n]*\n).*?(^  # Up to here\.)")

Vars = dict[str, Any]


@dataclass(frozen=True)
class Origin:
    """Whose logs a folder holds."""

    kind: str
    address: str | None = None
    workspace_id: str | None = None

    def __str__(self) -> str:
        place = f" {self.address}" if self.address else ""
        return f"{self.kind}{place}" + (f" (workspace {self.workspace_id})" if self.workspace_id else "")

    def is_same(self, other: "Origin") -> bool:
        """One host can serve several workspaces, and does not always say which."""
        ids = {self.workspace_id, other.workspace_id} - {None}
        return (self.kind, self.address) == (other.kind, other.address) and len(ids) <= 1


@dataclass
class Fetched:
    """What a way of fetching has left in the folder."""

    origin: Origin
    vars: Vars
    # By id, a pipeline's name and why it could not be read.
    unread: dict[str, tuple[str, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def dbt_project() -> Path:
    """The wheel's copy, or the clone that an editable install points to."""
    package = Path(__file__).resolve().parents[1]
    return package / "project" if (package / "project/models").is_dir() else package.parents[1]


def template(name: str) -> str:
    return files("lakeflow_monitor.preview").joinpath("templates", name).read_text(encoding="utf-8")


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{folder} cannot be written: {error}. Make room, or give another --folder.") from error


def claim(folder: Path, origin: Origin) -> None:
    """Makes the folder, or checks that it is this origin's. Only its owner may enter it, since logs hold secrets."""
    mark = folder / PREVIEW_MARK
    if mark.is_file():
        try:
            held = Origin(**json.loads(mark.read_bytes()))
        except (ValueError, TypeError):
            raise CommandError(f"{mark} is damaged, or is not a preview's. Give another --folder.") from None
        if not held.is_same(origin):
            raise CommandError(
                f"{folder} holds {held}, which must not be mixed with {origin}. Give another --folder, or delete it."
            )
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CommandError(f"{folder} is neither empty nor a preview's folder. Give another --folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    if not mark.exists():
        mark.write_text(json.dumps(asdict(origin), indent=2) + "\n", encoding="utf-8")
    install_package(folder)


def install_package(folder: Path) -> None:
    """A copy, so that the folder outlasts the environment that made it. Each run replaces it with its own release."""
    source, package = dbt_project(), folder / "dbt_packages" / PACKAGE
    if package.is_symlink():  # As dbt deps leaves it.
        package.unlink()
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir(parents=True)
    for part in (source / name for name in PARTS if (source / name).exists()):
        if part.is_dir():
            ignore = shutil.ignore_patterns("__pycache__", "custom")
            shutil.copytree(part, package / part.relative_to(source), ignore=ignore, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(part, package / part.name)
    (folder / "packages.yml").write_text(yaml.safe_dump({"packages": [{"local": str(source)}]}), encoding="utf-8")


def start_project(folder: Path, settings: bytes | None = None) -> None:
    """Writes those of the user's files that are missing."""
    header = (dbt_project() / "seeds/sample_settings.csv").read_bytes().splitlines(keepends=True)[0]
    contents = {
        "dbt_project.yml": template("dbt_project.yml").encode(),
        "profiles.yml": template("profiles.yml").encode(),
        "seeds/pipeline_settings.csv": settings or header,
        ".gitignore": b"# Raw logs can hold secrets.\n*\n",
    }
    (folder / "seeds").mkdir(exist_ok=True)
    for name, content in contents.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(content)


def set_vars(folder: Path, own: Vars) -> None:
    """Rewrites the preview's lines of dbt_project.yml, and no others. A var that the user has set is left to them."""
    path = folder / "dbt_project.yml"

    def with_lines(text: str, variables: Vars) -> str:
        lines = yaml.safe_dump({"vars": variables}, sort_keys=False).removeprefix("vars:\n") if variables else ""
        return OWN_LINES.sub(lambda found: found[1] + lines + found[2], text)

    try:
        text = path.read_text(encoding="utf-8")
        if not OWN_LINES.search(text):
            raise ValueError("the two comments around the preview's own vars are gone")
        theirs = dict(yaml.safe_load(with_lines(text, {}))["vars"] or {})
    except (yaml.YAMLError, ValueError, TypeError, KeyError) as error:
        cause = " ".join(str(error).split())
        raise CommandError(f"{path} cannot be used: {cause}. Correct it, or delete it to get a new one.") from None
    path.write_text(with_lines(text, {name: own[name] for name in own if name not in theirs}), encoding="utf-8")
