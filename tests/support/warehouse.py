"""What local Spark lacks as a stand-in for Databricks: grants."""

import re
from collections import defaultdict
from unittest import mock

from dbt.adapters.databricks.handle import DatabricksHandle

NAME = r"(?:schema )?(?:`\w+`\.)+`(\w+)`"


class Warehouse:
    """Replacing a view drops its grants here, as it does up to Databricks Runtime 18."""

    def __init__(self):
        self.grants = defaultdict(set)

    def readers(self, name):
        return {grantee for privilege, grantee in self.grants[name] if privilege == "select"}

    def watching(self):
        """While this lasts, statements about grants are answered here."""
        execute = DatabricksHandle.execute

        def watched(handle, sql, *arguments):
            return execute(handle, self.answer(sql) or sql, *arguments)

        return mock.patch.object(DatabricksHandle, "execute", watched)

    def answer(self, sql):
        """The query that Spark runs in the place of a statement about grants, or None for any other."""
        if found := re.search(rf"^\s*create or replace view {NAME}", sql, re.MULTILINE):
            self.grants.pop(found[1], None)
        elif found := re.search(rf"\bshow grants on {NAME}\s*$", sql):
            held = [("own", "the owner"), *self.grants[found[1]]]
            row = "select string(X'{}') as Principal, '{}' as ActionType, 'TABLE' as ObjectType"
            return " union all ".join(row.format(who.encode().hex(), what.upper()) for what, who in held)
        elif found := re.search(rf"\b(grant|revoke) (\w+) on {NAME} (?:to|from) `([^`]+)`\s*$", sql):
            change = set.add if found[1] == "grant" else set.remove
            change(self.grants[found[3]], (found[2].lower(), found[4]))
            return "select 1"
        return None
