"""What on-call wants from a story, and how some pages fall short of it."""

from dataclasses import dataclass
from datetime import datetime

from tools.simulator.log import Log
from tools.simulator.truth import Row

STORM_PAGES = 8


@dataclass(frozen=True)
class LookAlike:
    """It should wake nobody."""

    name: str
    touches: list[Log]


@dataclass(frozen=True)
class Fault:
    """It should wake `owner` once, between `since` and `by`, about one of the pipelines in `about`.

    A storm has no one owner. Its first page must be in time, and each goes to its pipeline's owner or names none.
    """

    name: str
    owner: str | None
    about: list[Log]
    since: datetime
    by: datetime
    also_touches: tuple[Log, ...] = ()

    @property
    def touches(self) -> list[Log]:
        return [*self.about, *self.also_touches]

    @property
    def is_storm(self) -> bool:
        return self.owner is None

    def complaints(self, pages: list[Row], owners: dict[str, str]) -> list[str]:
        if not pages:
            return ["no page"]
        about = {None, *(log.id for log in self.about)}
        wrongs = {
            f"{len(pages)} pages": len(pages) > (STORM_PAGES if self.is_storm else 1),
            "late": min(page["paged_at"] for page in pages) > self.by,
            "wrong pipeline": any(page["pipeline_id"] not in about for page in pages),
            "wrong owner": any(
                wanted and page["owner"] != wanted
                for page in pages
                for wanted in [self.owner or owners.get(page["pipeline_id"])]
            ),
        }
        return [complaint for complaint, is_so in wrongs.items() if is_so]
