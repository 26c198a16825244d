"""Spark's and Delta's errors, read from their installed jars and rendered with a marker in each parameter."""

import json
import re
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

JARS = {
    "spark": (Path(sysconfig.get_path("purelib")), "pyspark/jars/spark-common-utils_*.jar", "error-conditions.json"),
    "delta": (Path.home(), ".ivy2*/jars/*delta-spark_*.jar", "delta-error-classes.json"),
}

ROW_MARKER = "7770777"
TEXT = f'{ROW_MARKER} it\'s "{ROW_MARKER}", [a] (b) {{c}}.\n{ROW_MARKER}'
QUOTED = "'" + TEXT.replace("'", "\\'") + "'"
NUMBER = f"-{ROW_MARKER}.5"

# The parameters that can hold a value from a user's rows, and how the engine writes it. These are model-labelled, from
# the catalogues' texts. A literal of a query, an option or a count is no such value. A class stands for its subclasses.
ROW_DATA = {
    "spark": {
        "BINARY_ARITHMETIC_OVERFLOW": {"value1": NUMBER, "value2": NUMBER},
        "CANNOT_CONVERT_SQL_VALUE_TO_PROTOBUF_ENUM_TYPE": {"data": TEXT},
        "CANNOT_DECODE_URL": {"url": TEXT},
        "CANNOT_PARSE_INTERVAL": {"intervalString": QUOTED},
        "CANNOT_PARSE_JSON_FIELD": {"fieldValue": TEXT},
        "CANNOT_PARSE_TIME": {"input": QUOTED},
        "CAST_INVALID_INPUT": {"expression": QUOTED},
        "CAST_OVERFLOW": {"value": NUMBER},
        "CHECK_CONSTRAINT_VIOLATION": {"values": TEXT},
        "COMPARATOR_RETURNS_NULL": {"firstValue": TEXT, "secondValue": TEXT},
        "CONVERSION_INVALID_INPUT": {"str": QUOTED},
        "DATETIME_OVERFLOW": {"operation": TEXT},
        "DUPLICATED_MAP_KEY": {"key": TEXT},
        "EMITTING_ROWS_OLDER_THAN_WATERMARK_NOT_ALLOWED": {"emittedRowEventTime": NUMBER},
        "FAILED_ROW_TO_JSON": {"value": QUOTED},
        "ILLEGAL_DAY_OF_WEEK": {"string": TEXT},
        "INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER": {"datetime": QUOTED},
        "INVALID_ARRAY_INDEX": {"indexValue": NUMBER},
        "INVALID_ARRAY_INDEX_IN_ELEMENT_AT": {"indexValue": NUMBER},
        "INVALID_BITMAP_POSITION": {"bitPosition": NUMBER},
        "INVALID_FORMAT.MISMATCH_INPUT": {"input": TEXT},
        "INVALID_FRACTION_OF_SECOND": {"secAndMicros": NUMBER},
        "INVALID_INTERVAL_FORMAT": dict.fromkeys(["input", "value", "word", "unit", "number", "prefix", "msg"], TEXT),
        "INVALID_PARTITION_VALUE": {"value": QUOTED},
        "INVALID_REGEXP_REPLACE": {"source": TEXT},
        "INVALID_TIMEZONE": {"timeZone": TEXT},
        "INVALID_URL": {"url": TEXT},
        "INVALID_UTF8_STRING": {"str": TEXT},
        "INVALID_VARIANT_CAST": {"value": TEXT},
        "MALFORMED_CSV_RECORD": {"badRecord": TEXT},
        "MALFORMED_RECORD_IN_PARSING": {"badRecord": TEXT, "fieldValue": TEXT},
        "NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION": {"negativeValue": NUMBER},
        "NUMERIC_OUT_OF_SUPPORTED_RANGE": {"value": NUMBER},
        "NUMERIC_VALUE_OUT_OF_RANGE": dict.fromkeys(["value", "roundedValue", "originalValue"], NUMBER),
        "PIVOT_VALUE_DATA_TYPE_MISMATCH": {"value": TEXT},
        "UNSUPPORTED_FEATURE.LITERAL_TYPE": {"value": TEXT},
        "UNSUPPORTED_FEATURE.PIVOT_TYPE": {"value": TEXT},
        "VARIANT_DUPLICATE_KEY": {"key": TEXT},
        "_LEGACY_ERROR_TEMP_2026": {"value": TEXT},
        "_LEGACY_ERROR_TEMP_3206": {"value": ROW_MARKER},
        "_LEGACY_ERROR_TEMP_3219": {"other": TEXT},
        "_LEGACY_ERROR_TEMP_3220": {"other": TEXT},
        "_LEGACY_ERROR_TEMP_3221": {"other": TEXT},
        "_LEGACY_ERROR_TEMP_3238": {"v": TEXT},
        "_LEGACY_ERROR_TEMP_3239": {"e": TEXT},
        "_LEGACY_ERROR_TEMP_3240": {"e": TEXT},
        "_LEGACY_ERROR_TEMP_3243": dict.fromkeys(["start", "stop", "step"], NUMBER),
        "_LEGACY_ERROR_TEMP_3245": {"s": TEXT},
        "_LEGACY_ERROR_TEMP_3260": {"s": f"{ROW_MARKER} {ROW_MARKER}"},
    },
    "delta": {
        "DELTA_CONCURRENT_APPEND": {"partitionValues": TEXT},
        "DELTA_CONCURRENT_DELETE_DELETE": {"partitionValues": TEXT},
        "DELTA_CONCURRENT_DELETE_READ": {"partitionValues": TEXT},
        "DELTA_EXCEED_CHAR_VARCHAR_LIMIT": {"value": TEXT},
        "DELTA_FAILED_CAST_PARTITION_VALUE": {"value": TEXT},
        "DELTA_PARTITION_COLUMN_CAST_FAILED": {"value": TEXT},
        "DELTA_VIOLATE_CONSTRAINT_WITH_VALUES": {"values": TEXT},
    },
}


@dataclass(frozen=True)
class Error:
    name: str
    message: str
    has_row_data: bool
    markers: frozenset
    """Those of the parameters that name a column, a type, a table, a flow or a rule."""


def templates(catalogue):
    """The message of each class, by name; none where the jar is absent."""
    folder, pattern, file = JARS[catalogue]
    found = {}
    for path in sorted(folder.glob(pattern))[-1:]:
        with ZipFile(path) as jar:
            classes = json.loads(jar.read(f"error/{file}"))
        for name, entry in classes.items():
            message = "\n".join(entry["message"])
            for subclass, more in entry.get("subClass", {}).items():
                found[f"{name}.{subclass}"] = message + " " + "\n".join(more["message"])
            found[name] = message
    return found


def render(name, template, row_data):
    def marker(parameter):
        # Spark writes a type in double quotes.
        return f'"Marked_{parameter}"' if parameter.endswith("Type") else f"Marked_{parameter}"

    parameters = set(re.findall(r"<(\w+)>", template))
    message = re.sub(r"<(\w+)>", lambda match: row_data.get(match[1]) or marker(match[1]), template)
    names = {name for name in parameters - set(row_data) if re.search("(?i)col|field|type|table|flow|constraint", name)}
    markers = frozenset(f"Marked_{name}" for name in names)
    return Error(name, f"[{name}] {message}", bool(parameters & set(row_data)), markers)


def errors(catalogue):
    labels = ROW_DATA[catalogue]
    return [
        render(name, template, labels.get(name) or labels.get(name.partition(".")[0], {}))
        for name, template in templates(catalogue).items()
    ]
