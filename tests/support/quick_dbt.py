"""The tests start dbt some hundreds of times in one process. This spares it what is the same each time."""

import gc
import re
from functools import cache, partial
from unittest import mock

import jinja2
from dbt import compilation
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper
from dbt_common.events.base_types import EventLevel
from dbt_common.events.event_manager import EventManager
from dbt_common.tests import enable_test_caching


def remember(owner, name, key):
    """Calls the function once for each key. Where the key is None, it is called each time."""
    function, results = getattr(owner, name), {}

    def remembered(*arguments, **options):
        known_as = key(*arguments, **options)
        if known_as is None or known_as not in results:
            results[known_as] = function(*arguments, **options)
        return results[known_as]

    setattr(owner, name, remembered)


def template_key(environment, source, *arguments, **options):
    return None if arguments or options or not isinstance(source, str) else (type(environment), source)


def inject_into_opening(inject, sql, ctes):
    """dbt parses a whole query to find the `with` that ephemeral models go after. It is given the opening alone."""
    opening = re.match(r"(?:\s|--.*\n)*with \w+", sql)
    end = opening.end() if opening else len(sql)
    return inject(sql[:end], ctes) + sql[end:]


def speed_up_dbt():
    # dbt makes millions of small objects.
    gc.set_threshold(200_000, 50, 100)
    enable_test_caching()
    agate_helper.empty_table = cache(agate_helper.empty_table)
    # This reads the whole stack, for a name that only a warning shows.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    remember(jinja2.Environment, "compile", template_key)
    compilation.inject_ctes_into_sql = partial(inject_into_opening, compilation.inject_ctes_into_sql)


def without_debug_events():
    """For a command that writes no log. dbt would still word several messages for each statement."""
    fire = EventManager.fire_event

    def fire_above_debug(manager, event, level=None, *arguments, **options):
        if (level or event.level_tag()) != EventLevel.DEBUG:
            fire(manager, event, level, *arguments, **options)

    return mock.patch.object(EventManager, "fire_event", fire_above_debug)
