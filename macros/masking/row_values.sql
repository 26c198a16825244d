{#
    Where errors quote a user's rows. A value can hold anything, so it is known by the words around it, wherever in the text
    they stand. Each kind is a pattern for the words before the value, and one for those after it if there are any.
#}
{% macro row_value_kinds() %}
    {% set kinds %}
        # These may hold free text, so the short phrases that end a single value do not end them.
        records:
          - ['(?:Input data|Output record): ', '[.] Missing input data: ']                # a failed expectation
          - ['violated by row with values:\s?(?: - \S+ : )?']                             # a CHECK constraint
          - ['Malformed CSV record: ']                                                    # Spark's CSV reader
          - ['[Pp]arsed content: |content parsed=']                                       # the parser beneath it
          - ['in record parsing: ', '[.]\sParse Mode: ']                                  # any reader that fails fast
          - ['during parsing: \{"[^"]*":', ', which can be fixed by ']                    # Auto Loader's rescued data
          - ['\[Source: ', '; line: \d+, column: ']                                       # Jackson's piece of the input
          - ['regexp_replace for source = ', ', pattern = "']                             # the text that was searched
          - ['\[INVALID_INTERVAL_FORMAT[.\w]*\] Error parsing ']                          # an interval, then parts of it
          - ['(?:For input string|Unparseable (?:date|number)): ']                        # Java's parsers
          - ['Batch entry \d+ (?:INSERT INTO|UPDATE|DELETE FROM) \S+ ', ' was aborted: '] # a JDBC batch
          - ['Failing row contains |COPY \S+ line \d+(?:, column \S+)?: ']                # PostgreSQL's rows
          - ['(?:invalid input (?:syntax|value) for [\w. ]{1,60}|field value out of range): ']  # and its conversions
          - ['(?:duplicate key value is|Truncated value:) ']                              # SQL Server
          - ['\[parameters: ', '\n[(]Background on this error']                           # SQLAlchemy

        values:
          - ['Failed to cast (?:partition )?value `?', '` to | to data type ']              # a partition's value
          - ['Failed to convert (?:the row )?value ', ' [(]class of | of the class ']     # writing JSON or XML
          - ['(?:Cannot parse|field name \S+ and) the value ', ' of the (?:field|JSON token type) ']  # reading JSON
          - ['Failed to parse (?:data|a value for data type \S+) with (?:unexpected )?event ']  # reading XML
          - ['The variant value ', ' cannot be (?:cast into|converted to|interpreted as) ']  # a variant's cast
          - ['_LIMIT\] Value ', ' exceeds char/varchar ']                                 # a text that is too long
          - ['\[(?:NUMERIC_VALUE_OUT_OF_RANGE[.\w]*|BINARY_ARITHMETIC_OVERFLOW)\] ', ' cannot be represented as | caused overflow']  # sums
          - ['The input (?:string|"\w+") ', ' cannot be parsed to | does not match the format']  # times and numbers
          - ['_INTERVAL\] Unable to parse ', '[.] Please ensure that the ']               # an interval
          - ['Invalid value for \w+ [(]valid values [^()]*[)]: ', '[.] If necessary set ']  # a part of a date
          - ['but the provided value is ', '[.] To avoid this error']                     # its seconds
          - ['The timezone: ', ' is invalid[.] The timezone ']                            # its zone
          - ['(?:input for day of week|Illegal sequence boundaries|Datetime operation overflow): ']  # date functions
          - ['a row with eventTime=', ' which is older than ']                            # a late row
          - ['(?:URL cannot be decoded|The url is invalid|sequence found in string): ', '[.] Use `try_']  # text functions
          - ['ENUM_TYPE\] Cannot convert [^\n]{1,200}? because ', ' is not in defined values ']  # an enum
          - ['NULL for a comparison between ', '[.]\sIt should return ']                  # a sort
          - ['Found the negative value in \S+ ', ', but expected a ']                     # a frequency
          - ['(?:Pivoting by the|Invalid pivot) value ', ' of the column data type |: value data type ']  # a pivot
          - ['Duplicate map key |duplicate object key ', ' was found, please ']           # maps and variants
          - ['Found \S+ rows for key ', ' in \S+ table for flow |[.] This may be due to ']  # AUTO CDC and connectors
          - ['(?:data in the|were added to) partition ', ' that (?:should have been|was) read | by a concurrent ']  # Delta's conflicts
          - ['\bKey [(][^=\n]{1,200}[)]=', ' already exists[.]| is (?:not present in|still referenced from) table ']  # PostgreSQL
          - ['(?:converting|conversion of) the \w+ value ', ' to data type | overflowed an? \w+ column']  # SQL Server
          - ['row with column values ', ' already exists in table ']                      # Oracle's keys
          - ['string value containing |invalid string value: ', ' to a number: ']         # and its conversions

        # These words are common, so they count only before a number, a quote or a bracket.
        literals:
          - ['The value ', ' of the type (?:"[^"\n]{1,200}"|\S+) cannot be | in the config ']  # a cast
          - ['The index |bitmap position ', ' is out of bounds[.] The | is invalid[.] An index ']  # an array's index
          - ['\bText |Fail to parse ', ' could not be parsed| in the new parser']         # a date in Java
          - ['\btime data ', ' does(?: not|n\x27t) match format ']                        # and in Python
          - ['Could not convert ', ' with type \S+: ']                                    # Arrow
          - ['Duplicate entry ', ' for key \x27']                                         # MySQL's keys
          - ['[Ii]ncorrect \w+ value: ', ' for (?:column|function) ']                     # and its conversions

        # Python writes a value on one line.
        lines:
          - ['(?:could not convert string to \w+|invalid literal for [\w() ]{1,30}): ']   # numbers
          - ['(?:Invalid isoformat string|unconverted data remains|Unknown (?:datetime )?string format[\w, ]{0,20}): ']  # dates
          - ['Failed to parse string: ', ' as a scalar of type ']                         # Arrow
          - ['can not accept object ', ' in type [<`]']                                   # PySpark's schemas
          - ['\bRow[(]\w+=']                                                              # and its rows
          - ['\binput_value=', ', input_type=']                                           # pydantic
    {% endset %}
    {{ return(fromyaml(kinds)) }}
{% endmacro %}


{% macro row_value_passes() %}
    {% set patterns %}
        # What follows a whole error, and so ends any value.
        ends:
          - '\sSQLSTATE: \w{5}(?:\n|\z|[.;] | Cause: )'
          - '\n(?:\tat |Caused by: |Driver stacktrace:|== (?:SQL|DataFrame))'  # Java's frames, and Spark's context
          - '\n(?: +File "|[\w.]+(?:Error|Exception): )'                       # the rest of a Python traceback
          - '\n\n(?:During handling of the|The) above exception'               # and the next one
          - ' It first failed with: |[.] Since the last good run, '            # the next part of an alert's reason
          - '\z'
        literal_start: '(?:[\x27"\d(\[{-]|[A-Z]+ ?\x27)'
        # In an error of any other kind, these words announce a value in quotes.
        before_quotes: '(?:\b[Vv]alue:?|Invalid date|Unrecognized token|Literal for|(?:from|parse) [Ss]tring) '
        # Where nothing announces a value, it is a word, a sum or a short text in quotes, and is known by what follows it.
        word: '(?:\x27[^\x27\n]{1,99}\x27|(?:\S+ (?:[-+*]|rounded half up from) )?\S+)'
        after_a_word:
          - ' cannot be represented as Decimal| caused overflow| of the type \S+ cannot be cast '
          - ' is (?:not a boolean string|an invalid timestamp)'
    {% endset %}
    {% set patterns = fromyaml(patterns) %}
    {% set before, after = {}, {} %}
    {% for family, kinds in lakeflow_monitor.row_value_kinds().items() %}
        {% do before.update({family: '(' ~ kinds | map('first') | join('|') ~ ')'}) %}
        {% do after.update({family: kinds | selectattr(1) | map('last') | list}) %}
    {% endfor %}

    {{ return([
        (before.records ~ lakeflow_monitor.pattern_up_to(after.records + patterns.ends), '$1***$2'),
        ('(?:' ~ before['values'] ~ '|' ~ before.literals ~ patterns.literal_start ~ ')'
            ~ lakeflow_monitor.pattern_up_to(after['values'] + after.literals + patterns.ends), '$1$2***$3'),
        (before.lines ~ lakeflow_monitor.pattern_up_to(after.lines + ['\\n'] + patterns.ends), '$1***$2'),
        ('(' ~ patterns.before_quotes ~ ')' ~ lakeflow_monitor.quoted_pattern(), '$1***'),
        ('(^|\\s)' ~ patterns.word ~ '(' ~ patterns.after_a_word | join('|') ~ ')', '$1***$2'),
    ]) }}
{% endmacro %}
