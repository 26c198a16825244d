# Shows the table of pages in Slack and Teams too. Add this file to `include` in databricks.yml, but only if
# `databricks bundle schema` lists custom_template_format: an older CLI drops that field, and the text is then sent as it stands.
targets:
  prod:
    resources:
      alerts:
        open_pages:
          custom_template_format: MARKDOWN
          custom_description: |
            See the open pages: @ALERT_URL

            @QUERY_RESULT_TABLE
