"""From an address to its channel. No error quotes the address."""

import re
from collections.abc import Callable
from typing import Any

from apprise import Apprise, AppriseAsset

from lakeflow_monitor import CommandError
from lakeflow_monitor.notify.channels import Address, Channel
from lakeflow_monitor.notify.channels.alertmanager import Alertmanager
from lakeflow_monitor.notify.channels.apprise_log import FAILURES
from lakeflow_monitor.notify.channels.services import SENDER, Email, Pager, PagerDuty, Service, Slack, Teams, Webhook

# In these, each message opens an incident.
PAGERS = (
    *("BetterStack", "FireHydrant", "GoAlert", "ILert", "IncidentIO", "Jira", "Opsgenie", "PagerTree", "SIGNL4"),
    *("Spike", "Splunk", "Squadcast", "XMatters"),
)
BY_PLUGIN: dict[str, type[Service]] = {
    **{f"Notify{name}": Pager for name in PAGERS},
    "NotifySlack": Slack,
    "NotifyWorkflows": Teams,
    "NotifyEmail": Email,
    "NotifyJSON": Webhook,
    "NotifyPagerDuty": PagerDuty,
}


def apprise_channel(address: Address) -> Channel:
    FAILURES.take_over()
    if re.search(r"[,\s]\w+://", address.url):
        raise CommandError("It holds several addresses. Give each a line of its own, in a list.")
    # A redirect turns a POST into a GET, whose success would mean nothing.
    asset = AppriseAsset(app_id=SENDER, image_url_mask="", image_url_logo="", http_redirects=False)
    plugin: Any = Apprise.instantiate(address.url, asset=asset)
    if plugin is None:
        raise CommandError(
            "Apprise does not know it, or a part of it is missing. Give a Slack or Teams webhook's whole URL, "
            "mailtos://user:password@host?to=name@example.com for e-mail, or jsons://host/path for any other webhook. "
            "PagerDuty and Alertmanager have the keys `pagerduty` and `alertmanager`. A secret is written ${NAME}."
        )
    if getattr(plugin, "invalid_targets", None):
        raise CommandError("One of its recipients is malformed. Correct or remove it.")
    return BY_PLUGIN.get(type(plugin).__name__, Service)(address.identity, plugin)


def pagerduty_channel(key: Address) -> Channel:
    if not re.fullmatch(r"[A-Za-z0-9]{32}", key.url):
        raise CommandError("It must be an integration key, of 32 characters. A pagerduty:// address goes under `to`.")
    # Apprise demands an API key, which the Events API does not use.
    url = f"pagerduty://{key.url}@unused/lakeflow-monitor/Lakeflow"
    return apprise_channel(Address(url, url))


# By the key under which a route gives the address.
KINDS: dict[str, Callable[[Address], Channel]] = {
    "to": apprise_channel,
    "pagerduty": pagerduty_channel,
    "alertmanager": Alertmanager,
}
