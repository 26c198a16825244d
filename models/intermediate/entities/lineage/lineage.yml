version: 2

models:
  - name: int_lakeflow__dependencies
    description: >
      One row per link from a pipeline to one that it reads: by its settings, its gateway or the lineage table.
    columns:
      - {name: upstream_id, description: "Null when input_name is no live pipeline."}
      - {name: found_by, description: "depends_on, gateway or lineage."}
      - {name: read_table, description: "The upstream's table, in lower case. Only the lineage table names one."}
      - {name: written_table, description: "The table that the read fed. Null when that is not known."}

  - name: int_lakeflow__upstreams
    description: One row per pipeline and other pipeline that it depends on, through up to eight links.

  - name: int_lakeflow__flow_definitions
    description: "One row per pipeline and flow, a view's included: its newest definition."
    columns:
      - {name: counts_for_health, description: "Whether the update that defined it does. False if only a validation has."}
      - {name: is_from_newest_update, description: "Whether none of the pipeline's flows has a newer definition."}

  - name: int_lakeflow__table_pairs
    description: "One row per gateway table and paired ingestion pipeline: the table that it becomes there, if that is known."
    columns:
      - {name: is_taken_out, description: "Whether the ingestion pipeline had the table, and has since succeeded in whole without it."}

  - name: int_lakeflow__live_tables
    description: One row per table that a pipeline still defines, where the pipeline is not retired.

  - name: int_lakeflow__defined_links
    description: One row per table or view of a live pipeline, and table or view whose flow names it as an input.
