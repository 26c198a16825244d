version: 2

# The public macros. Each is called as lakeflow_monitor.<name>, and gives the same result on every engine.
macros:
  - name: check_sources
    description: An operation. Checks the sources, the system tables and the engine, and prints each verdict with its fix.
    arguments:
      - {name: write, type: "optional[bool]", description: Whether to try writes on a scratch table too. Otherwise it writes nothing.}

  - name: forget_pipeline
    description: An operation. Deletes one pipeline's events from the archive and from every table built on it.
    arguments:
      - {name: pipeline_id, type: string, description: The pipeline's id.}
      - {name: confirm, type: "optional[string]", description: The same id again. Without it nothing is deleted.}

  - name: snooze
    description: An operation. Quiets the alerts that match all of its first four arguments that are given, for a while.
    arguments:
      - &alert_id {name: alert_id, type: "optional[string]", description: One alert.}
      - &rule {name: rule, type: "optional[string]", description: A rule's name.}
      - &pipeline_id {name: pipeline_id, type: "optional[string]", description: A pipeline's id.}
      - &pipeline_name {name: pipeline_name, type: "optional[string]", description: A pipeline's name. A star stands for any text.}
      - {name: hours, type: any, description: How long it lasts.}
      - {name: starts_at, type: "optional[string]", description: "When it starts, if not now. UTC unless it has a zone."}
      - {name: ends_at, type: "optional[string]", description: "When it ends, in place of hours."}
      - {name: by, type: string, description: Who asks for it.}
      - {name: reason, type: string, description: Why.}

  - name: unsnooze
    description: An operation. Ends the snoozes that have the given values.
    arguments: [*alert_id, *rule, *pipeline_id, *pipeline_name]

  - name: show_health
    description: An operation. Prints run_health, with the healthy pipelines last.

  - name: json_text
    description: The text at a path in JSON. Null when the path is absent or the JSON is broken.
    arguments:
      - {name: column, type: string, description: SQL for JSON text.}
      - {name: path, type: string, description: "Dotted, such as flow_progress.status."}

  - name: to_number
    description: A double from text. Null unless it lies from 0 to 1e15.
    arguments:
      - &text {name: text, type: string, description: SQL for text.}

  - name: to_count
    description: A bigint from text such as 12, 12.0 or 1.5E7. Null unless it lies from 0 to 1e15.
    arguments: [*text]

  - name: to_timestamp
    description: A timestamp from ISO text. Without a zone it is UTC. Null for any other form.
    arguments: [*text]

  - name: literal
    description: Text as a SQL string, whatever characters it holds.
    arguments:
      - {name: text, type: "optional[string]", description: The text itself. None gives null.}

  - name: total
    description: An aggregate. The sum as a bigint, which DuckDB would otherwise widen. Null from 1e18 on.
    arguments:
      - {name: number, type: string, description: SQL for a whole number.}

  - name: join_distinct
    description: An aggregate. The distinct values in order, joined by commas. Null when there is none.
    arguments: [*text]

  - name: share
    description: One number over another, as a double. Null when the other is zero.
    arguments:
      - {name: part, type: string, description: SQL for the numerator.}
      - {name: whole, type: string, description: SQL for the denominator.}

  - name: seconds_between
    description: The fractional seconds from one timestamp to another.
    arguments:
      - {name: earlier, type: string, description: SQL for the start.}
      - {name: later, type: string, description: SQL for the end.}

  - name: add_seconds
    description: A timestamp moved by some seconds. Null for a step of 1e11 or more.
    arguments:
      - &timestamp {name: timestamp, type: string, description: SQL for a timestamp.}
      - {name: seconds, type: any, description: "A number, or SQL for one. It may be negative."}

  - name: utc_hour
    description: The start of a timestamp's UTC hour.
    arguments: [*timestamp]

  - name: utc_day
    description: A timestamp's UTC date.
    arguments: [*timestamp]

  - name: micros
    description: A timestamp as microseconds since 1970, which no time zone can shift on its way to a client.
    arguments: [*timestamp]

  - name: wall_clock
    description: The time at which the query runs, or lakeflow_as_of when that is set.

  - name: has_billing
    description: Whether both billing tables are named. Give it as `enabled` to a model that reads pipeline_costs or update_costs.

  - name: is_snoozed
    description: A condition that a snooze covers an alert now.
    arguments:
      - {name: alert, type: string, description: "The alias of a row with alert_id, rule, pipeline_id and pipeline_name."}
      - {name: snoozes, type: any, description: The ref of alert_snoozes.}
      - {name: clock, type: "optional[string]", description: SQL for the moment meant. The wall clock by default.}

  - name: after_alerts
    description: For the top of a data test. It makes the test run after alerts, so that its failure skips no built-in model.

  - name: from_micros
    description: The timestamp of so many microseconds since 1970, the reverse of `micros`.

  - name: explode
    description: Follows a table in a `from` clause, and gives a row for each element of an array, as the column `item`.

  - name: parse_json
    description: JSON text as a struct of the given shape.

  - name: row_json
    description: The whole row of the table with this alias, as JSON text.

  - name: is_in
    description: Whether a column has one of a list of texts, which may be empty.
