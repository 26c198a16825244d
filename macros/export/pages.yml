version: 2

macros:
  - name: is_to_export
    description: For the queries of `lakeflow-monitor export`. A condition for the staged events that it has to send.
  - name: export_page
    description: For the queries of `lakeflow-monitor export`. The end of one that is read a page at a time.
