"""Requests to a workspace. The Databricks SDK signs in, and retries what is throttled."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from databricks.sdk.clock import RealClock
from databricks.sdk.config import Config
from databricks.sdk.core import ApiClient
from databricks.sdk.errors import DatabricksError, NotFound, PermissionDenied, Unauthenticated

from lakeflow_monitor import CommandError
from lakeflow_monitor.progress import progress
from lakeflow_monitor.text import shown

HOST_FIX = "Set DATABRICKS_HOST to your workspace's address, such as https://example.cloud.databricks.com."
TOKEN_FIX = "Set DATABRICKS_TOKEN to a valid token of this workspace, or run: databricks auth login"

Json = dict[str, Any]
Item = TypeVar("Item")
Result = TypeVar("Result")


class RefusedError(Exception):
    """The workspace said no to one request. Others may succeed."""


class MissingError(RefusedError):
    """What was asked for does not exist."""


class ForbiddenError(RefusedError):
    """This identity may not have it. Databricks also answers so to a bad token."""


class StoppedError(Exception):
    """Ends a thread's work, once the whole fetch has been given up."""


class StoppableClock(RealClock):  # type: ignore[misc]
    """The SDK waits on this between retries, which would otherwise outlast Ctrl-C by minutes."""

    def __init__(self) -> None:
        self.stop = threading.Event()

    def sleep(self, seconds: float) -> None:
        if self.stop.wait(seconds):
            raise StoppedError


class ReachableConfig(Config):  # type: ignore[misc]
    """The SDK's first request tries a host that does not answer for five minutes, whatever its settings say."""

    # It looks for the settings in one class alone.
    attributes = Config.attributes

    def _resolve_host_metadata(self) -> None:
        try:
            if self.host:
                requests.get(f"{self.host}/.well-known/databricks-config", timeout=20, allow_redirects=False)
        except requests.exceptions.SSLError:
            raise CommandError(
                f"No secure connection to {address(self.host)} can be made. {HOST_FIX} "
                "Behind a proxy with a certificate of its own, set REQUESTS_CA_BUNDLE."
            ) from None
        except requests.RequestException:
            raise CommandError(f"{address(self.host)} does not answer. {HOST_FIX}") from None
        super()._resolve_host_metadata()


def address(host: str) -> str:
    """Without a user name, password, path or query."""
    parts = urlsplit(host)
    return shown(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}")


def cause(error: BaseException) -> str:
    """The SDK follows a cause with its settings, or with the whole request."""
    text = str(error).partition("\n")[0]
    for rest in (". Config: ", ". Env: ", ". This is likely a bug"):
        text = text.partition(rest)[0]
    return shown(text).rstrip(".") + "."


class Client:
    def __init__(self, profile: str | None) -> None:
        sdk_log = logging.getLogger("databricks.sdk")
        sdk_log.addHandler(logging.NullHandler())
        sdk_log.propagate = False
        self.clock = StoppableClock()
        try:
            config = ReachableConfig(profile=profile, clock=self.clock)
        except ValueError as error:
            reason = "" if "cannot configure default credentials" in str(error) else f" {cause(error)}"
            raise CommandError(
                f"Could not sign in to Databricks.{reason} Set DATABRICKS_HOST and DATABRICKS_TOKEN, or run "
                "databricks auth login and give --profile. With no account, try --sample."
            ) from None
        self.host = address(config.host)
        self.workspace_id: str | None = str(config.workspace_id) if config.workspace_id else None
        self._api = ApiClient(config)

    def request(self, method: str, path: str, *, even_if_stopped: bool = False, **content: Json) -> Json:
        """The reply as it came. The SDK's typed calls would drop an event's details."""
        if self.clock.stop.is_set() and not even_if_stopped:
            raise StoppedError
        headers = {"Accept": "application/json"}
        if self.workspace_id:
            headers["X-Databricks-Workspace-Id"] = self.workspace_id
        try:
            reply = self._api.do(method, path, headers=headers, **content)
        except Unauthenticated as error:
            raise self.bad_token(cause(error)) from None
        except NotFound as error:
            raise MissingError(cause(error)) from None
        except PermissionDenied as error:
            raise ForbiddenError(cause(error)) from None
        except DatabricksError as error:
            raise RefusedError(cause(error)) from None
        except requests.JSONDecodeError:
            reply = None
        except ValueError as error:  # A token could not be renewed.
            raise self.bad_token(cause(error)) from None
        except OSError as error:
            raise CommandError(
                f"{self.host} has stopped answering: {cause(error.__cause__ or error)} Run this again to continue."
            ) from None
        if not isinstance(reply, dict):
            raise self.bad_host()
        return reply

    def get(self, path: str, **query: Any) -> Json:
        return self.request("GET", path, query=query)

    def pages(self, path: str, query: Json, first_query: Json | None = None) -> Iterator[Json]:
        """Only a missing token ends a listing: a page can be short or empty. first_query goes with no token."""
        page = self.get(path, **query, **first_query or {})
        yield page
        while token := page.get("next_page_token"):
            page = self.get(path, **query, page_token=token)
            yield page

    def each(self, work: Callable[[Item], Result], items: Sequence[Item], *, unit: str, threads: int) -> list[Result]:
        """Works on several items at once, in no order. An error or Ctrl-C stops them all."""
        with progress("Fetching", unit, len(items)) as bar, ThreadPoolExecutor(threads) as pool:
            try:
                results = []
                for done in as_completed([pool.submit(work, item) for item in items]):
                    results.append(done.result())
                    bar.update()
            except BaseException:
                self.clock.stop.set()
                pool.shutdown(cancel_futures=True)
                raise
        return results

    def bad_token(self, reason: object) -> CommandError:
        return CommandError(f"{self.host} refuses this sign-in: {reason} {TOKEN_FIX}")

    def bad_host(self) -> CommandError:
        return CommandError(f"{self.host} does not answer as a Databricks workspace does. {HOST_FIX}")
