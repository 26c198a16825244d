-- One row per schedule that can be read, and is due on some day.
{{ config(materialized='ephemeral') }}

select distinct schedule from {{ ref('int_lakeflow__due_days') }}
