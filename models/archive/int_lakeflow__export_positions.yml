version: 2

models:
  - name: int_lakeflow__export_positions
    description: One row per destination and stream of `lakeflow-monitor export`, telling how far it has sent.
    columns:
      - {name: destination, description: "The name given as --destination. Never an address."}
      - {name: stream_name, description: "`counts`, `errors` or `runs`. Of the row for `runs`, only `since` is used."}
      - {name: since, description: "Events dated earlier are never sent to this destination."}
      - {name: loaded_after, description: "Every load up to this `loaded_at` has been sent."}
      - {name: loaded_until, description: "The last of the loads that are partly sent. Null when none is."}
      - {name: last_key, description: "The last row of those loads that was accepted. Null when none is partly sent."}
      - {name: finished_at, description: "When `loaded_after` last moved, which is where the next counts start."}
