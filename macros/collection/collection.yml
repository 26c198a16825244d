version: 2

macros:
  - name: own_relation
    description: The relation of one of the package's models, by name and without a ref.
  - name: stored_format
    description: The number of the format that this release stores.
