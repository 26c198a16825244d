"""The shape of the graph, which keeps the project easy to change and its pages safe from a failed test."""

from functools import cache

import pytest

from tools import ROOT

LAYERS = [
    "seeds",
    "archive",
    "staging",
    "rollups",
    "entities",
    "status",
    "rules",
    "alerts",
    "marts",
    "custom",
]


@pytest.fixture(scope="module")
def nodes(duck_estate):
    return duck_estate.project.manifest().nodes


def parents(node, nodes):
    return [nodes[name] for name in node.depends_on_nodes if name in nodes]


def layer(node):
    folders = node.original_file_path.split("/")[:-1]
    # A reader is part of collection, and knows its state.
    return "archive" if "readers" in folders else next(folder for folder in reversed(folders) if folder in LAYERS)


def models(nodes):
    return [node for node in nodes.values() if node.resource_type == "model"]


def test_data_only_flows_down_and_no_mart_is_read_by_a_built_in_model(nodes):
    for node in models(nodes):
        for parent in parents(node, nodes):
            assert LAYERS.index(layer(parent)) <= LAYERS.index(layer(node)), (parent.name, node.name)
            assert layer(parent) != "marts" or layer(node) == "custom", (parent.name, node.name)


def test_no_data_test_lies_above_alerts_and_none_reads_two_models_by_ref(nodes):
    def ancestors(node):
        return {name for parent in parents(node, nodes) for name in {parent.name} | ancestors_of(parent.unique_id)}

    ancestors_of = cache(lambda name: ancestors(nodes[name]))
    above_alerts = ancestors_of("model.lakeflow_monitor.alerts")
    for test in (node for node in nodes.values() if node.resource_type == "test" and node.config.enabled):
        tested = {parent.name for parent in parents(test, nodes)}
        assert not tested <= above_alerts, test.name
        assert len(tested - {"alerts"}) <= 1, test.name


def test_each_alert_rule_has_a_unit_test_and_is_in_the_union(nodes):
    rules = sorted(ROOT.glob("models/alerts/rules/*.sql"))
    united = {parent.name for parent in parents(nodes["model.lakeflow_monitor.int_lakeflow__faults"], nodes)}
    assert len(rules) >= 16
    for rule in rules:
        assert rule.stem in united
        assert f"model: {rule.stem}\n" in rule.with_suffix(".yml").read_text()
