version: 2

models:
  - name: int_lakeflow__redefinitions
    description: One row per definition of a flow or a dataset that differs from the one before it, with both.
    columns:
      - {name: flow_name, description: "Null for a dataset, whose parts are its expectations. A flow's are its columns."}
      - {name: flow_count, description: How many flows of the table this update defined.}

  - name: int_lakeflow__table_changes
    description: >
      One row per change to a table's columns, query or expectations: each definition against the one before it.

  - name: int_lakeflow__changes
    description: >
      One row per thing that changed in a pipeline: an edit, a new runtime, a full refresh, or a table's definition.
      table_changes, pipeline_timeline and every what_changed are read from it.
    columns:
      - {name: change_type, description: "edit, runtime, full_refresh, or one of table_changes."}
      - {name: delivered_at, description: When the first good run with the change succeeded. Null until one has.}
      - {name: actor, description: Who made an edit.}
      - {name: phrase, description: "The start of the description, which like changes share. An s makes it plural."}
      - {name: phrase_object, description: The rest of the description. Null where the phrase says it all.}
