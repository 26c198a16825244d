"""A secret arrives whole wherever in an address it stands."""

from base64 import b64decode
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from lakeflow_monitor.export.receiver import read_headers
from lakeflow_monitor.notify.routes_file import read_routes
from lakeflow_monitor.secrets import Secrets

PASSWORD = "a;b&c%41 d+e/f?g#h@i:j,k%25"
PLACES = {
    "login": ("user:${PASSWORD}@HOST/INBOX", lambda path, headers: login(headers).removeprefix("user:")),
    "whole login": ("${LOGIN}@HOST/INBOX", lambda path, headers: login(headers).removeprefix("user:")),
    "path": ("HOST/INBOX/${PASSWORD}", lambda path, headers: unquote(path.split("/", 2)[2])),
    "parameter": ("HOST/INBOX?-key=${PASSWORD}&-b=1", lambda path, headers: parse_qs(urlsplit(path).query)["-key"][0]),
    "pass": ("HOST/INBOX?user=user&pass=${PASSWORD}", lambda path, headers: login(headers).removeprefix("user:")),
    "header": ("HOST/INBOX?+X-Key=${PASSWORD}", lambda path, headers: headers["X-Key"]),
}


def login(headers):
    return b64decode(headers["Authorization"].split()[1]).decode()


@pytest.fixture(autouse=True)
def secrets(monkeypatch):
    monkeypatch.setenv("PASSWORD", PASSWORD)
    monkeypatch.setenv("LOGIN", f"user:{PASSWORD}")


def address(services, inbox, scheme, place):
    parts = urlsplit(services.address(inbox))
    return f"{scheme}://" + PLACES[place][0].replace("HOST", parts.netloc).replace("/INBOX", parts.path)


@pytest.mark.parametrize("place", PLACES)
def test_through_apprise(notify, services, place):
    notify.use({"to": address(services, "webhook", "json", place)})("--test")
    ((path, headers),) = services.requests
    assert PLACES[place][1](path.replace("?key=", "?-key="), headers) == PASSWORD


@pytest.mark.parametrize("place", ["login", "path", "parameter"])
def test_in_a_ping(notify, monitor, services, place):
    notify.use(notify.route(), ping=address(services, "ping", "http", place))()
    ((path, headers),) = services.requests
    assert PLACES[place][1](path, headers) == PASSWORD


@pytest.mark.parametrize("address", ["user:${PASSWORD}@example.com?", "example.com?user=user&pass=${PASSWORD}&"])
def test_in_a_mail_login(tmp_path, address):
    (tmp_path / "routes.yml").write_text(f"routes:\n  - to: mailtos://{address}to=a@example.com")
    (channel,) = read_routes(tmp_path / "routes.yml", Secrets()).channels
    assert channel.plugin.password == PASSWORD


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("${PART}", "json://user:a%40b@host/path?x=1"),
        ("${PART}/more", "https://host:8/path"),
        ("json://${PART}/path", "host:8080"),
        ("https://host/services/${PART}", "T1/B1/token"),
        ("https://host/${PART}", "invoke?api-version=1&sig=a%2Fb"),
    ],
)
def test_one_that_stands_for_several_parts_is_left_as_it_is(monkeypatch, text, value):
    monkeypatch.setenv("PART", value)
    assert Secrets().resolve_address(text) == text.replace("${PART}", value)


def test_in_a_header_of_export(monkeypatch):
    monkeypatch.setenv("PAIRS", "b=1,c=x%20y")
    assert read_headers("a=Bearer ${PASSWORD},${PAIRS}", Secrets()) == {"a": f"Bearer {PASSWORD}", "b": "1", "c": "x y"}
