from tests.notify.conftest import ledger_project, notify, own_ports, services  # noqa: F401
