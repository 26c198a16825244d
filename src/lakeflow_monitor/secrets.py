"""Fills ${NAME} from the environment or a Databricks secret scope. No error shows a value."""

import argparse
import os
import re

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
        if "${" in REFERENCE.sub("", text):
            raise CommandError("A reference to a secret is malformed. Write ${NAME}, with letters, digits, _ . @ or -.")
        return REFERENCE.sub(lambda reference: self.get(reference[1]), text)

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


def read_scope(scope: str, name: str) -> str:
    from lakeflow_monitor.workspace import read_secret

    return read_secret(scope, name)
