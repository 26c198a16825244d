{# How secrets are known. NAME stands for the name of a password or of another secret, and QUOTE for a quote, escaped or not. #}
{% macro secret_kinds() %}
    {% set kinds %}
        passwords: 'pass(?:word|wd|phrase|code)|[_.]pass|pwd'
        other_names:
          - 'secret|credentials?|[a-z0-9][_-]?token|sharedaccesssignature|auth[.]user[.]info'
          - '(?:api|app|access|account|auth|encryption|functions|license|private|secret|shared|signing|storage|subscription)[_. -]?key(?:[_-]?id)?'
          - 'fs[.]azure[.][\w.]{0,60}(?:secret|token|key|sas)[\w.]{0,99}'

        # What stands before the secret, the secret, and what follows it.
        between_marks:
          - ['://[^\s/:@;]{0,200}:|jdbc:oracle:[a-z]+:[^\s/@]{1,200}/', '[^\s/;]{1,200}|[^\s\d/][^\n;@]{0,200}', '@']  # in an address
          - ['https?://', '[\w-]{20,200}', '@']                                          # a token as its user
          - ['; ?(?:password|pwd)=', '[^;\n{"\x27*][^;\n]{0,99}', ';']                   # a connection string
          - ['QUOTEvalueQUOTE: ?', '\\?"[^"]+"|\x27[^\x27]+\x27', ', ?QUOTE(?:name|key)QUOTE: ?QUOTE[\w.-]{0,99}NAMEQUOTE']  # before its name

        # What stands before a secret that is in quotes, or is one word.
        before_a_word:
          - 'NAMEQUOTE?\s{0,9}(?:=>?|->|%3d)\s{0,9}|token='                              # secret=
          - '--(?:\w[\w-]{0,40})?(?:NAME|token)QUOTE?(?:,\s{0,9}| +)'                    # the next argument
          - '(?:NAME|token)QUOTE?[,\s]{1,40}QUOTE?valueQUOTE? ?[:=] ?'                   # the value beside a name
          - '\bcurl\b[^\n]{0,200}? QUOTE?(?:-u|--user)QUOTE?,? '                         # curl's login
          - '\b(?:mysql|mysqldump|sshpass|login)QUOTE?,?(?: [^\n]{0,200}?)? QUOTE?(?-i:-p)(?:QUOTE?,? )?'  # -p
          - '\b(?:sqlcmd|bcp)\b[^\n]{0,200}? QUOTE?(?-i:-P)(?:QUOTE?,? )?'               # -P
        # After a colon, the word ends sooner, since this may be one field of a schema.
        before_a_field: 'NAMEQUOTE? ?: {0,9}'
        # What stands before a secret only if that is in quotes.
        before_quotes:
          - 'token(?:QUOTE ?[:=]|\s{0,9}(?:=>?|->))\s{0,9}'                              # "token":
          - 'NAME |identified by '                                                       # SQL
          - '[(] ?QUOTE[\w.]{0,99}(?:NAME|token)QUOTE, ?'                                # .option("password", ...)

        # A password can hold spaces and commas, so it runs on as far as one of these.
        after_a_password:
          - '[;\r\n]|\z'
          - ', ?QUOTE?[\w.-]+QUOTE? ?(?:[=:]|->)| [\w.-]+ ?(?:[=:]|->)|&[\w.-]+='        # the next setting
          - ' --?[a-z]'                                                                  # the next argument
          - ' [()]|(?:QUOTE|[)\]}>]){1,9}[,.]?(?:\s|\z)'                                 # a bracket or a closing quote
          - '[.] (?-i:[A-Z])| (?:for|was|failed|timed out)\b'                            # the sentence goes on

        # What stands before the secret, and the secret.
        before_a_form:
          - ['authorizationQUOTE?[:=] ?QUOTE?(?:basic|bearer|token|sharedkey|api-?key|splunk|negotiate) ', '[^\s"\x27\\]+']  # a header
          - ['(?:bearer|token:) ', '[\w.~+/=-]{15,}']                                    # a token without the header's name
          - ['\bcookieQUOTE?: ?QUOTE?[\w.-]{1,99}=', '[^\n"\x27]+']                      # cookies
          - ['<(?:[\w.-]{0,40}NAME|token)>|(?:password|secret|key|token)</name>\s{0,99}<value>', '[^<]+']  # XML

        # What stands before the secret part of an address.
        before_a_path:
          - '(?:for|with) url:? \x27?(?:https?://[^\s/]{1,200})?/'                       # any address in an HTTP error
          - '\bhooks?[.][\w.-]{1,99}/|/(?:web)?hooks?\w{0,2}/'                           # a webhook, by its host or path
          - '(?:hc-ping[.]com|api[.]telegram[.]org|events[.]pagerduty[.]com)/'           # others whose path is the key
        before_a_parameter: '[?&][\w.-]{0,40}(?:NAME|token|signature|sig|key|code|auth)(?:=|%3d)'
        # Under any other name: letters mixed with digits or capitals, or a long run of either.
        key_in_a_query: '(?-i:[_%+/-]{0,9}(?:[a-z][a-z_.-]*[A-Z\d]|\d[\d_.-]*[A-Za-z]|[A-Z])[^\s&#;"\x27]{4}|[a-z]{16}|\d{20})'

        before_a_private_key: 'begin [a-z\d ]{0,20}private key(?: block)?-----'
        # Tokens that are known by their own look, in this case of letters.
        tokens:
          - '(?:dapi|dose)[0-9a-f]{32}'                                                  # Databricks
          - '(?:A[KS]IA|ABIA|ACCA|A3T\w)[0-9A-Z]{16}'                                    # AWS
          - '[\w~.]{3}\dQ~[\w~.-]{31,}'                                                  # Microsoft Entra
          - '(?:ops_|sntrys_)?eyJ[\w-]{16}[\w.+/=-]*'                                    # JSON web tokens, and their like
          - '(?:xox[a-z][.-]|xapp-)[\w.-]{10,}'                                          # Slack
          - '(?:[sr]k|shippo|duffel)_(?:live|test|prod)_[\w-]{10}'                       # Stripe, and its like
          - 'SK[0-9a-f]{32}|A3-[A-Z0-9]{6}-[A-Z0-9-]{27}|\w{14}[.]atlasv1[.]\w|pat\w{14}[.][0-9a-f]{64}'  # Twilio, 1Password, Terraform, Airtable
          # A prefix that could start a name, so a long run of letters and digits must follow.
          - '(?:gh[pousr]|hf|api_org|npm|ntn|pnu|rdme|rubygems|lin_api|do[opr]_v1|shp(?:at|ca|pa|ss)|sntryu|sgp|sm_[aps]at|whsec|gl(?:c|sa))_[A-Za-z0-9]{16}'
          - '(?:sk|key|pul|ico|pplx|p8e|API|xkeysib)-[A-Za-z0-9]{20}'
        # Prefixes that only a token has.
        prefixes:
          - 'AIza|GOCSPX-|ya29[.]|LTAI|ABSK|bedrock-api-key-|HRKU-|fo1_|fm[12][ar]?_|tk-us-|sha256~'  # clouds and hosting
          - 'github_pat_|gl(?:pat|ptt|dt|rt|cbt|ft|ffct|imt|oas|soat|agent)-|GR1348941'  # GitHub and GitLab
          - 'AKCp|cmVmd|pypi-AgE|CLOJARS_'                                               # registries
          - 'hv[bs][.]|dp[.]pt[.]|AGE-SECRET-KEY-'                                       # stores of secrets
          - 'sk-(?:ant|proj|svcacct|admin)-|SG[.]|dt0c01[.]|PMAK-|NRAK-|EZ[AT]K|EAA[ACM]|sq0(?:atp|csp)-|pscale_(?:tkn|oauth|pw)_'  # APIs
    {% endset %}
    {{ return(fromyaml(kinds)) }}
{% endmacro %}


{% macro secret_passes() %}
    {% set kinds = lakeflow_monitor.secret_kinds() %}
    {% set quoted = lakeflow_monitor.quoted_pattern() ~ '|[{][^}]*[}]?' %}

    {% set by_their_look = [
        '(' ~ kinds.before_a_private_key ~ ')' ~ lakeflow_monitor.pattern_up_to(['-----end ', '\\z']),
        '\\b(?-i:' ~ kinds.tokens | join('|') ~ '|(?:' ~ kinds.prefixes | join('|') ~ ')[\\w+/=-]{16}[\\w.+/=-]*)[\\w-]*',
    ] %}
    {% set between_marks = [] %}
    {% for before, secret, after in kinds.between_marks %}
        {% do between_marks.append('(' ~ before ~ ')(?:' ~ secret ~ ')(' ~ after ~ ')') %}
    {% endfor %}
    {% set by_their_place = [] %}
    {% for before, secret in kinds.before_a_form %}
        {% do by_their_place.append('(' ~ before ~ ')' ~ secret) %}
    {% endfor %}
    {% do by_their_place.extend([
        '(' ~ kinds.before_a_path | join('|') ~ ')[^\\s"\\x27]+',
        '(' ~ kinds.before_a_parameter ~ ')(?:[*]{3}|[^\\s&]+)',
        '([?&][\\w.-]{1,99}=)' ~ kinds.key_in_a_query ~ '[^\\s&#;"\\x27]*',
    ]) %}
    {#
        What ends a password may be the name of another. RE2 cannot look ahead, so the start of each gets a mark first,
        and is masked last.
    #}
    {% set mark = '‸' %}
    {% set by_their_name = [
        '(' ~ kinds.before_quotes | join('|') ~ ')' ~ lakeflow_monitor.quoted_pattern(),
        '(' ~ kinds.before_a_word | join('|') ~ ')(?:' ~ quoted ~ '|[*]{3}|[^\\s;>' ~ mark ~ '][^\\s;' ~ mark ~ ']*)',
        '(' ~ kinds.before_a_field ~ ')(?:' ~ quoted ~ '|[*]{3}|[^\\s;,>)' ~ mark ~ ']+)',
    ] %}

    {% set name = '(?:' ~ ([kinds.passwords] + kinds.other_names) | join('|') ~ ')' %}
    {% set passes = [] %}
    {% for pattern, replacement in [
        (by_their_look | join('|'), '$1***$2'),
        (between_marks | join('|'), '$1$3$5$7***$2$4$6$8'),
        (by_their_place | join('|'), '$1$2$3$4$5$6$7***'),
        ('((?:' ~ kinds.passwords ~ '|secret) ?(?:=>?|->|:) ?)([^\\s;>])', '$1' ~ mark ~ '$2'),
        (by_their_name | join('|'), '$1$2$3***'),
        (mark ~ '(?:' ~ quoted ~ '|.)' ~ lakeflow_monitor.pattern_up_to(kinds.after_a_password), '***$1'),
    ] %}
        {% do passes.append(('(?i)' ~ pattern | replace('NAME', name) | replace('QUOTE', '(?:\\\\?["\\x27])'), replacement)) %}
    {% endfor %}
    {{ return(passes) }}
{% endmacro %}
