"""The tests start dbt some hundreds of times in one process. This spares it what is the same each time."""

import gc
from functools import cache

import jinja2
from dbt.plugins.manager import PluginManager


def speed_up_dbt():
    # dbt makes millions of small objects.
    gc.set_threshold(200_000, 50, 100)
    PluginManager.get_prefixed_modules = cache(PluginManager.get_prefixed_modules)

    compile_template, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, *arguments, **options):
        if arguments or options or not isinstance(source, str):
            return compile_template(environment, source, *arguments, **options)
        key = (type(environment), source)
        if key not in compiled:
            compiled[key] = compile_template(environment, source)
        return compiled[key]

    jinja2.Environment.compile = compile_once
