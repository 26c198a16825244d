"""Texts to mask. What must go stands between « and », and all else must stay."""

import re


def logged(form):
    return re.sub("[«»]", "", form)


def masked(form):
    return re.sub("«[^»]*»", "***", form)


def fake(length, letters="S3cret"):
    """Put together here, so that no scanner takes it for a real one."""
    return (letters * length)[:length]


def pem(kind, body):
    return f"-----BEGIN {kind}-----«\n{body}\n»-----END {kind}-----"


ROW = '{"name":"Zed O\'Hara","note":"it\'s [late] (again); Cause: the dogs\' \\"toys\\" could not be parsed"}'
EXPECTATION = "[EXPECTATION_VIOLATION.VERBOSITY_ALL] Flow 'main.shop.orders' failed to meet the expectation."
FAILED_EXPECTATION = (
    f"{EXPECTATION} Violated expectations: 'has_mail'. Input data: «'{ROW}'. Output record: '{ROW}'»."
    " Missing input data: false"
)
FAILED_CAST = (
    '[CAST_INVALID_INPUT] The value «\'Zed\\\'s "big"\n[one]\'» of the type "STRING" cannot be cast to "INT"'
    " because it is malformed. SQLSTATE: 22018"
)
FAILED_CHECK = (
    "[DELTA_VIOLATE_CONSTRAINT_WITH_VALUES] CHECK constraint adult (age > 17 OR guardian IS NULL) violated by row with"
    " values:\n - age : «12\n - guardian : Zed\nO'Hara»"
)
FRAMES = "\n\tat org.example.Task.run(Task.scala:1)"

ROW_VALUES = [
    FAILED_EXPECTATION,
    f"{EXPECTATION} Violated expectations: 'a, b'. Output record: «'{ROW}'» SQLSTATE: 22000",
    f"Flow 'orders' failed.\nViolated expectations: a\nInput data: «{ROW}\nOutput record: {ROW}»",
    FAILED_CAST,
    FAILED_CHECK,
    '[CAST_OVERFLOW] The value «TIMESTAMP \'9999-01-01 00:00:00\'» of the type "TIMESTAMP" cannot be cast to "INT"',
    "Found 2 rows for key «'{\"id\":\"Zed\"}'» in source table for flow 'people'. Expected at most 1 row per key.",
    'Encountered unknown fields during parsing: {"nickname":«"Zed"}», which can be fixed by an automatic retry: true',
    'Encountered type changes during parsing: {"age":«"Zed"}», which can be fixed by an automatic retry: true',
    # Inside other errors.
    f"[STREAM_FAILED] Query [id = 1, runId = 2] terminated with exception: {FAILED_CAST} SQLSTATE: XXKST",
    f"Py4JJavaError: while calling o1.save.\n: {FAILED_CHECK}{FRAMES}\nCaused by: {FAILED_CHECK}{FRAMES}",
    "ValueError: invalid literal for int() with base 10: «'Zed'»\n\nDuring handling of the above exception, another",
    'File "a.py", line 1\n    check("Input data: «" + row)»\nOSError: the disk is full',
    # In an alert's reason, whose parts are cut short.
    f"Failed 2 times in flow x: {FAILED_CAST} Cause: {FAILED_CAST}. Since the last good run, it was edited.",
    f'Failed in flow x: {EXPECTATION} Input data: «\'{{"name":"Ze Cause: Input data: \'{{"name":"Zed»'
    " It first failed with: The value «'Zed O». Since the last good run, it was edited.",
    # Java and its libraries.
    f'java.lang.NumberFormatException: For input string: «"Zed "Z"\nHara"»{FRAMES}',
    "java.time.format.DateTimeParseException: Text «'Zed's day'» could not be parsed at index 0",
    'java.text.ParseException: Unparseable date: «"Zed"»',
    'Unrecognized token «\'Zed\'»: was expecting a value\n at [Source: «(String)"{"a": Zed]}"»; line: 1, column: 9]',
    'Cannot deserialize value of type `int` from String «"Zed"»: not a valid `int` value',
    "Internal state when error was thrown: line=1, column=2, content parsed=«Zed,Hara»",
    # Other databases.
    "Cannot insert duplicate key in object 'dbo.people'. The duplicate key value is «(Zed, 7).»",
    "Conversion failed when converting the nvarchar value «'Zed's'» to data type int.",
    "String or binary data would be truncated in table 'people', column 'name'. Truncated value: «'Zed'.»",
    'violates unique constraint "people_key"\n  Detail: Key (lower(name), id)=«(Zed (Z), 7)» already exists.',
    'Detail: Key (owner)=«(Zed)» is not present in table "people".',
    f'null value in column "id" violates not-null constraint\n  Detail: Failing row contains «(null, Zed).»{FRAMES}',
    "Batch entry 0 INSERT INTO people «(\"name\") VALUES ('Zed')» was aborted: ERROR: permission denied",
    'ERROR: invalid input syntax for type double precision: «"Zed"»',
    'ERROR: value «"99999999999"» is out of range for type integer',
    "Duplicate entry «'Zed' Z-7'» for key 'people.PRIMARY'",
    "Incorrect integer value: «'Zed'» for column 'age' at row 1",
    "unable to convert string value containing «'Z'» to a number: AGE\nORA-03302: invalid string value: «Zed»",
    "ORA-03301: (ORA-00001 details) row with column values «(NAME:'Zed')» already exists in table PEOPLE",
    "Numeric value «'Zed's'» is not recognized",
    # Python and its libraries.
    'ValueError: could not convert string to float: «"Zed\'s"»\nThe task was lost.',
    "ValueError: time data «'Zed'» does not match format '%Y-%m-%d'",
    "ValueError: Invalid isoformat string: «'Zed'»",
    "field age: LongType() can not accept object «'Zed'» in type <class 'str'>",
    "ArrowInvalid: Could not convert «'Zed'» with type str: tried to convert to int64",
    "age\n  Input should be a valid integer [type=int_parsing, input_value=«'Zed'», input_type=str]",
    "AssertionError: bad Row(name=«'Zed', age=7)»",
]

TOKENS = [
    "dapi" + fake(32, "5ec2e7") + "-2",
    "AKIA" + fake(16, "S3CRET"),
    "abc8Q~" + fake(34),
    ".".join(["eyJ" + fake(20), "eyJ" + fake(20), fake(20)]),
    "SK" + fake(32, "5ec2e7"),
    "SG." + fake(22) + "." + fake(43),
    fake(14) + ".atlasv1." + fake(60),
    *(prefix + fake(36) for prefix in ["ghp_", "github_pat_", "glpat-", "xoxb-", "xapp-1-", "sk_live_", "sk-", "AIza"]),
    *(prefix + fake(36) for prefix in ["sk-ant-api03-", "hf_", "npm_", "pypi-AgE", "dop_v1_", "shpat_", "hvs."]),
    *(prefix + fake(36) for prefix in ["glsa_", "PMAK-", "sq0atp-", "LTAI", "ya29."]),
]
SECRETS = [
    # Connection strings and addresses.
    "jdbc:sqlserver://db:1433;user=etl;password=«s3cret&x»;ssl=1",
    "jdbc:mysql://db/x?user=etl&Password=«s3cret»&ssl=1 failed",
    "jdbc:mysql://db/x?password=«s3cret» timed out",
    "Server=db;PWD=«{s3cret; too}»;UID=etl",
    "Server=h;Password=«s3cret for s3cret»;User Id=a",
    "Endpoint=sb://bus.example/;SharedAccessKeyName=send;SharedAccessKey=«s3cret+/=»",
    "postgresql://etl:«s3cret@»@db:5432/x",
    "jdbc:oracle:thin:etl/«s3cret»@db:1521",
    "redis://:«s3cret»@h:6379 and mysql://u:«ab/s3cret»@h/db",
    "https://«s3cret_s3cret_s3cret»@git.example/x.git",
    "https://lake/x?sv=2024&sig=«s3cret%3D»&se=1",
    "GET https://api.example/v1/orders?page=2&k=«S3cretS3cret»&appid=«5ec2e75ec2e7» gave 401",
    "https://app.example/api/run?code=«s3cret==»",
    # Webhooks.
    "404 Client Error: Not Found for url: https://alerts.example/«in/s3cret»",
    "HTTPSConnectionPool(host='chat.example', port=443): Max retries exceeded with url: /«a/s3cret» (Caused by x)",
    "POST https://hooks.slack.com/«services/T0/B0/s3cret» gave 403",
    "https://corp.webhook.office.com/webhookb2/«s3cret@s3cret/IncomingWebhook/s3cret» gave 400",
    "'https://discord.com/api/webhooks/«1/s3cret»' and https://hc-ping.com/«s3cret»",
    # After a name.
    '{"client_secret": «"s3cret too"», "token":«"s3cret"»}',
    r'{\"password\": «\"s3cret\"»} and "secret" : «"ab\"s3cret"»',
    "{'password': «''», 'host': 'db'}",
    "{password => «s3cret», api_key => «s3cret» }",
    "Map(apiKey -> «s3cret» )",
    "Map(password -> «s3cret s3cret», url -> db)",
    "fs.azure.account.key.lake.dfs.core.windows.net=«s3cret==»",
    "fs.azure.account.oauth2.client.secret.lake.net=«s3cret»",
    "OPTIONS (user 'a', password «'it''s a s3cret'»)",
    '.option("kafka.ssl.key.password", «"s3cret"»)',
    "<password>«s3cret»</password>",
    "struct<password:«s3cret»,api_key:«s3cret»,amount:double>",
    'cut short at password=«"s3cret and»',
    # The rest of a password.
    "password=«s3cret s3cret»",
    "password: «s3cret,s3cret, s3cret»\nhost: db",
    "host=db password=«s3cret s3cret» pwd=«s3cret s3cret» DB_PASS=«s3cret,s3cret» port=1",
    "Could not log in (password=«s3cret s3cret») to db",
    "connect(password=«'s3cret, a=b'», host='db')",
    "Refused: password=«s3cret». It was edited.",
    # Lists of arguments.
    "mysql --password «s3cret» -h x; DB_PASS=«s3cret»",
    "Command '['load', '--db-password', «'s3cret too'», '--host', 'db']' returned non-zero exit status 1.",
    '["load","--token",«"s3cret"»]',
    "[load, --api-key, «s3cret,» --host, db]",
    "mysql -h db -P 3306 -p«s3cret» shop",
    "['sqlcmd', '-S', 'db', '-P', «'s3cret'»]",
    "curl -s -u «etl:s3cret» https://api.example",
    # A value beside a name.
    '[{"name": "DB_PASSWORD", "value": «"s3cret too"»}, {"name": "DB_HOST", "value": "db"}]',
    "{'value': «'s3cret'», 'key': 'api_key'}",
    "- name: API_TOKEN\n  value: «s3cret»",
    '<add key="Password" value=«"s3cret"» />',
    "<name>fs.s3a.secret.key</name><value>«s3cret»</value>",
    # Masked in part already.
    "Failed: password=«*** s3cret» Cause: -----BEGIN RSA PRIVATE KEY-----«***-Type: 4,ENCRYPTED\n\ns3cret»",
    # Headers and keys.
    "Authorization: Basic «s3cret» was refused",
    "sent Bearer «s3cret.s3cret.s3cret»",
    "{'X-Api-Key': «'s3cret'», 'Cookie': 'session=«s3cret; b=s3cret»'}",
    pem("RSA PRIVATE KEY", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,5EC2E7\n\ns3cret") + " is no key",
    pem("ENCRYPTED PRIVATE KEY", "s3cret"),
    pem("PGP PRIVATE KEY BLOCK", "Version: s3-cret\n\ns3cret"),
    *(f"Refused «{token}» at db" for token in TOKENS),
]

HARMLESS = [
    "Authorization: failed for user a; cannot resolve (a.token = b.token)",
    "The column 'password' is missing from 'users' in jdbc:mysql://db:3306/x@y",
    "Unexpected token: FROM. The password has expired for partition key=7.",
    "abfss://raw@lake.dfs.core.windows.net:443/a has no primary key: id",
    "Login failed for user 'etl'. Secret does not exist with scope: shop and key: db",
    "https://dbc-1a2b.cloud.example/pipelines/0f6c1d2e-1111-4222-8333-444455556666/updates/7?o=1234567890123456",
    "https://grafana.example/d/abc?var-pipeline=orders_daily&from=now-6h&api-version=2016-06-01",
    "See https://docs.example/dlt/event-hooks.html#monitor",
    "Did you mean one of the following? [`password`, `token`, `id`]. Columns: ['password', 'mail']",
    "Tables hf_transactions_daily_summary, npm_downloads_by_day and sk_customer_dimension_history are missing",
    "__materialization_mat_0f6c1d2e_1111_4222_8333_444455556666_orders_1 and part-00000-0f6c1d2e.c000.snappy.parquet",
    "The value of parameter(s) `length` in `slice` is invalid. The index is missing. Missing input data: true",
    "Encountered unknown fields during parsing: [nickname, age], which can be fixed by an automatic retry: true",
    "[PARSE_SYNTAX_ERROR] Syntax error at or near 'FORM': extra input 'FORM'. SQLSTATE: 42601",
    "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----",
    "KeyError: 'customer_id'",
]
