selectors:
  - name: scheduled
    description: Everything but the tests that read the whole history. It is what a command without --select runs.
    default: true
    definition:
      union:
        - "fqn:*"
        - "source:*"
        - "exposure:*"
        - exclude: ["tag:lakeflow_audit"]

  - name: pager
    description: One test, which fails while a page is open, so that a job's failure e-mail can be the pager.
    definition: "tag:lakeflow_pager"

  - name: audit
    description: Every data test over the whole history, where a build checks only the latest load.
    definition: "test_type:data"
