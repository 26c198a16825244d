version: 2

models:
  - name: int_lakeflow__inbox
    description: >
      Spark and Databricks only. What a build has read and not yet stored, and its plan. It is not masked, and is empty
      between builds.
  - name: int_lakeflow__read_plan
    description: Spark and Databricks only. Plans the collection, and gives each source to a reader. It leaves no table.
  - name: int_lakeflow__reader_01
    description: &reader Reads its share of the sources for event_archive, beside the other readers. It leaves no table.
  - {name: int_lakeflow__reader_02, description: *reader}
  - {name: int_lakeflow__reader_03, description: *reader}
  - {name: int_lakeflow__reader_04, description: *reader}
  - {name: int_lakeflow__reader_05, description: *reader}
  - {name: int_lakeflow__reader_06, description: *reader}
  - {name: int_lakeflow__reader_07, description: *reader}
  - {name: int_lakeflow__reader_08, description: *reader}
  - {name: int_lakeflow__reader_09, description: *reader}
  - {name: int_lakeflow__reader_10, description: *reader}
  - {name: int_lakeflow__reader_11, description: *reader}
  - {name: int_lakeflow__reader_12, description: *reader}
  - {name: int_lakeflow__reader_13, description: *reader}
  - {name: int_lakeflow__reader_14, description: *reader}
  - {name: int_lakeflow__reader_15, description: *reader}
  - {name: int_lakeflow__reader_16, description: *reader}
