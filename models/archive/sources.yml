version: 2

sources:
  - name: lakeflow
    description: The logs named in the var `lakeflow_sources`. They are only ever read.
    tables:
      - name: event_logs
        description: >
          Stands in the lineage for every pipeline's event log, wherever it lives. No table has this name:
          `source_status` lists the real sources.
