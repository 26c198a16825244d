version: 2

models:
  - name: stg_lakeflow__error_categories
    description: One row per row of the seed error_categories, with what is wrong with it.
    columns:
      - {name: pattern, description: Text to find in an error. Null for a line that cannot be read.}
      - {name: problem, description: "What is wrong with the line, and the fix. Null when nothing is."}
