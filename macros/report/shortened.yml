version: 2

macros:
  - name: shortened
    description: The start of a text, with three dots after it if there was more.
    arguments:
      - {name: text, type: string, description: SQL for text.}
      - {name: characters, type: any, description: "How many to keep: a number, or SQL for one."}
