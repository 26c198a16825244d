{#
    Prints one check's verdict, and adds it to the results. The advice is shown unless it passed.
      fail  the monitor cannot work, or would judge wrongly
      warn  it works, with less
      skip  there was nothing to try it on
#}
{% macro report_check(results, verdict, claim, advice) %}
    {% do results.append(verdict) %}
    {% do log(verdict | upper ~ '  ' ~ claim, info=true) %}
    {% if verdict != 'pass' %}
        {% do log('      ' ~ ('' if verdict == 'skip' else 'Fix: ') ~ advice, info=true) %}
    {% endif %}
{% endmacro %}


{% macro utc_text(micros) %}
    {{ return(modules.datetime.datetime.fromtimestamp((micros | int) // 1000000, modules.pytz.utc).strftime('%Y-%m-%d %H:%M:%S UTC')) }}
{% endmacro %}
