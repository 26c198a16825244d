version: 2

models:
  - name: table_changes
    description: |
      One row per change to a table's columns, query or expectations. A pipeline's views count as tables.

      - Each flow is compared with its own last definition. A first definition is no change, nor is one that an update
        leaves out or that the log has cut. A revert is a second change.
      - The columns are those that a flow writes. Where only some of a table's flows change, the description names them.
      - A failed update counts, and so does one in development mode. A validation or a unit test does not.
      - A query is compared by a hash of its logged plan, without ids, addresses, file counts, dates and times. The log
        may hold only the plan's first line, so a query can change unseen, and a new runtime can change a plan.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_changes_holds
          arguments:
            grain: [pipeline_id, table_name, update_id, changed_at, change_type, name, old_value, new_value]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: update_id, data_type: string, description: The first update that had the new definition.}
      - {name: changed_at, data_type: timestamp, description: When that update logged it. The code may have been saved earlier.}
      - name: change_type
        data_type: string
        description: >
          column_added, column_removed, column_retyped, query_changed, expectation_added, expectation_removed or
          expectation_changed.
      - name: name
        data_type: string
        description: The column, with dots for a nested one; the expectation; or the flow whose query changed.
      - name: old_value
        data_type: string
        description: The column's type, the expectation's action or the plan's hash, before. Null for one that was added.
      - {name: new_value, data_type: string, description: "The same, after. Null for one that was removed."}
      - {name: description, data_type: string, description: The change as a sentence.}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
