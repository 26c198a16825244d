-- Warns of each row in settings_problems.
{{ config(severity='warn') }}

select * from {{ ref('settings_problems') }}
