"""The macro alone, on every error that Spark and Delta list, and on some that they really raise."""

import pytest

from tests.masking.catalogues import ROW_DATA, ROW_MARKER, errors
from tests.masking.conftest import Masker

# Cut inside the value, these have no words left to be known by.
START_WITH_THE_VALUE = {"_LEGACY_ERROR_TEMP_3206", "_LEGACY_ERROR_TEMP_3260"}


@pytest.fixture(params=ROW_DATA)
def catalogue(request, mask):
    found = errors(request.param)
    if not found and mask.project.target != "spark":
        pytest.skip("Its jar is absent. Delta's arrives when Spark first starts.")
    labelled = {part for error in found if error.has_row_data for part in (error.name, error.name.partition(".")[0])}
    assert set(ROW_DATA[request.param]) <= labelled
    return found


def test_no_row_data_stays_alone_or_inside_another_error_or_cut_short(mask, catalogue):
    texts = []
    for error in (error for error in catalogue if error.has_row_data):
        message = error.message
        nested = f"[STREAM_FAILED] Query [id = 1] terminated with exception: {message}\nCaused by: {message}"
        cut = message[: message.index(ROW_MARKER) + len(ROW_MARKER)]
        texts += [message, nested] if error.name in START_WITH_THE_VALUE else [message, nested, cut]
    assert [text for text in mask(texts).values() if ROW_MARKER in text] == []


def test_the_class_and_each_column_and_type_stay(mask, catalogue):
    found = mask(error.message for error in catalogue)
    lost = {
        error.name: markers
        for error in catalogue
        if (markers := [word for word in [error.name, *error.markers] if word not in found[error.message]])
    }
    # This quotes its input again in the sentence that names a type.
    assert {name: markers for name, markers in lost.items() if not name.startswith("INVALID_INTERVAL_FORMAT")} == {}


VALUE = "'Zed\\'s \"x\"\\n[Zed]'"
STATEMENTS = {
    f"select cast({VALUE} as int)": ["CAST_INVALID_INPUT", '"STRING"', '"INT"'],
    "select cast(77707770777 as int)": ["CAST_OVERFLOW", '"BIGINT"', '"INT"'],
    "select cast(7770777.5 as decimal(3, 1))": ["NUMERIC_VALUE_OUT_OF_RANGE", "Decimal(3, 1)"],
    f"select map({VALUE}, 1, {VALUE}, 2)": ["DUPLICATED_MAP_KEY"],
    f"select to_timestamp({VALUE}, 'yyyy')": ["CANNOT_PARSE_TIMESTAMP"],
    "select make_date(2026, 7770777, 1)": ["DATETIME_FIELD_OUT_OF_BOUNDS", "MonthOfYear"],
    f"select to_number({VALUE}, '999')": ["INVALID_FORMAT", '"STRING"'],
    f"select to_binary({VALUE}, 'hex')": ["CONVERSION_INVALID_INPUT", '"BINARY"'],
    f"select parse_json({VALUE})": ["MALFORMED_RECORD_IN_PARSING"],
    "select variant_get(parse_json('\"Zed\"'), '$', 'int')": ["INVALID_VARIANT_CAST", '"INT"'],
    "select from_json('{\"age\": \"Zed\"}', 'age int', map('mode', 'failfast'))": ["MALFORMED_RECORD_IN_PARSING"],
    "select from_json('{\"age\": Zed}', 'age int', map('mode', 'failfast'))": ["MALFORMED_RECORD_IN_PARSING"],
    "select from_csv('Zed,Zed', 'age int', map('mode', 'failfast'))": ["MALFORMED_RECORD_IN_PARSING"],
    f"insert into people values ({VALUE}, 'a')": ["DELTA_VIOLATE_CONSTRAINT_WITH_VALUES", "is_short", "name"],
    f"insert into people values ('a', {VALUE})": ["DELTA_EXCEED_CHAR_VARCHAR_LIMIT", "code"],
}


def test_errors_that_spark_raises_and_their_causes(on_spark):
    people = f"{on_spark.raw}.people"
    on_spark.query(f"create table {people} (name string, code varchar(2)) using delta")
    on_spark.query(f"alter table {people} add constraint is_short check (length(name) < 3)")

    def raised(statement):
        with pytest.raises(Exception, match=STATEMENTS[statement][0]) as caught:
            on_spark.query(statement.replace("people", people))
        cause, messages = getattr(caught.value, "_origin", None) or caught.value.java_exception, []
        while cause:
            # Spark ends a message with the query, where these tests have their values.
            messages.append((cause.getMessage() or "").partition("\n== SQL")[0])
            cause = cause.getCause()
        return messages

    chains = {statement: raised(statement) for statement in STATEMENTS}
    found = Masker(on_spark)(message for chain in chains.values() for message in chain)
    assert [text for text in found.values() if "Zed" in text or ROW_MARKER in text] == []
    for statement, words in STATEMENTS.items():
        assert any("Zed" in message or ROW_MARKER in message for message in chains[statement]), statement
        assert [word for word in words if word not in " ".join(map(found.get, chains[statement]))] == []
