"""Fills ${NAME} from the environment or a Databricks secret scope. No error shows a value."""

import argparse
import os
import re
from urllib.parse import quote

from lakeflow_monitor import CommandError

REFERENCE = re.compile(r"\$\{([A-Za-z0-9_.@-]+)\}")


def add_scope_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--secret-scope", metavar="SCOPE", help="read each ${NAME} from this Databricks secret scope, by its key NAME"
    )


class Secrets:
    """`Secrets(options.secret_scope).resolve(text)`. Without a scope, the environment is read."""

    def __init__(self, scope: str | None = None) -> None:
        self.scope = scope
        self._values: dict[str, str] = {}

    def resolve(self, text: str) -> str:
        """The text with each ${NAME} replaced. A value is taken as it is, even if it holds a ${...} itself."""
        return REFERENCE.sub(lambda reference: self.get(reference[1]), checked(text))

    def resolve_address(self, address: str, *, is_query_decoded_twice: bool = False) -> str:
        """The same for a URL. Each value is encoded for its place there, so that it arrives whole."""
        done, end = "", 0
        for reference in REFERENCE.finditer(checked(address)):
            done, end = done + address[end : reference.start()], reference.end()
            done += for_place(self.get(reference[1]), done, REFERENCE.sub("x", address[end:]), is_query_decoded_twice)
        return done + address[end:]

    def get(self, name: str) -> str:
        if name not in self._values:
            # A value stored from a file usually ends in a newline.
            value = (read_scope(self.scope, name) if self.scope else os.environ.get(name, "")).strip()
            if not value and self.scope:
                raise CommandError(f"The secret {name} in the scope {self.scope} is empty. Store its value again.")
            if not value:
                raise CommandError(f"The environment variable {name} is not set. Set it, or pass --secret-scope.")
            self._values[name] = value
        return self._values[name]


def checked(text: str) -> str:
    if "${" in REFERENCE.sub("", text):
        raise CommandError("A reference to a secret is malformed. Write ${NAME}, with letters, digits, _ . @ or -.")
    return text


def for_place(value: str, before: str, after: str, is_query_decoded_twice: bool) -> str:
    """A login, a path or a parameter's value is encoded. What stands for a host or for several parts is not."""
    _, has_scheme, place = before.partition("://")
    if re.search(r"[?&][^?&=]+=[^&]*$", place):
        return quote(re.sub(r"%(?=[0-9A-Fa-f]{2})", "%25", value) if is_query_decoded_twice else value, safe="")
    if not has_scheme or "?" in place:
        return value
    if "/" in place:
        is_rest_of_address = not after and re.search(r"\?[\w+:-]+=", value)
        return value if is_rest_of_address else quote(value, safe="/:@")
    if re.match(r"[^/?#]*@", after):
        is_whole_login = ":" not in place and after.startswith("@")
        return ":".join(quote(part, safe="") for part in value.split(":", 1 if is_whole_login else 0))
    return value


def read_scope(scope: str, name: str) -> str:
    from lakeflow_monitor.workspace import read_secret

    return read_secret(scope, name)
