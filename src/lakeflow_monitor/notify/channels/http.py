"""The requests that do not go through Apprise."""

import logging
from typing import Any

import requests

from lakeflow_monitor import CommandError
from lakeflow_monitor.notify.channels import SendError


def hide_urls_from_logs() -> None:
    """urllib3 logs the path of each request, which is a webhook's secret."""
    logging.getLogger("urllib3").setLevel(logging.CRITICAL)


def web_address(address: str) -> str:
    try:
        if address.lower().startswith(("http://", "https://")) and requests.Request("GET", address).prepare():
            return address
    except ValueError:
        pass
    raise CommandError("It must be a URL that starts with http:// or https://.")


def request(method: str, address: str, timeout: float, json: Any = None, *, verify: bool = True) -> None:
    hide_urls_from_logs()
    try:
        # A redirect turns a POST into a GET, whose success would mean nothing.
        answer = requests.request(
            method, address, json=json, timeout=timeout, verify=verify, allow_redirects=method == "GET"
        )
    except requests.RequestException:
        raise SendError.no_answer() from None
    if answer.status_code >= 300:
        raise SendError.from_status(answer.status_code)
