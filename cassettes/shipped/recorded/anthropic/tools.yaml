version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with the chat template scripts/tools.jinja
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: "{\"max_tokens\":160,\"messages\":[{\"role\":\"user\",\"content\":\"What is the weather in Paris?
      Use the tool.\"}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer in one short sentence.\",\"tool_choice\":{\"type\":\"any\"},\"tools\":[{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"input_schema\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"id":"chatcmpl-NpRYqM3oZKJO2fvRbeYcgQDcrjljbCmc","type":"message","role":"assistant","content":[{"type":"tool_use","id":"65tO5QYnwZwfhcQKLc3roU1GQkakPYw1","name":"get_weather","input":{"city":"Paris"}}],"model":"smollm2-135m-instruct","stop_reason":"tool_use","stop_sequence":null,"usage":{"cache_read_input_tokens":0,"input_tokens":363,"output_tokens":31}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: "{\"max_tokens\":160,\"messages\":[{\"role\":\"user\",\"content\":\"What is the weather in Paris?
      Use the tool.\"},{\"role\":\"assistant\",\"content\":[{\"id\":\"65tO5QYnwZwfhcQKLc3roU1GQkakPYw1\",\"input\":{\"city\":\"Paris\"},\"name\":\"get_weather\",\"type\":\"tool_use\"}]},{\"role\":\"user\",\"content\":[{\"type\":\"tool_result\",\"tool_use_id\":\"65tO5QYnwZwfhcQKLc3roU1GQkakPYw1\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}]}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer
      in one short sentence.\",\"tools\":[{\"name\":\"get_weather\",\"description\":\"The weather in a
      city\",\"input_schema\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"id":"chatcmpl-bd2345dfjGVZR4DUXIQmPHPpFi9CU2yV","type":"message","role":"assistant","content":[{"type":"text","text":"<tool_response>\n{\"sky\":
        \"clear\", \"celsius\": 21}\n</tool_response>"}],"model":"smollm2-135m-instruct","stop_reason":"end_turn","stop_sequence":null,"usage":{"cache_read_input_tokens":393,"input_tokens":37,"output_tokens":27}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: "{\"max_tokens\":160,\"messages\":[{\"role\":\"user\",\"content\":\"What is the weather in Paris?
      Use the tool.\"}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer in one short sentence.\",\"tool_choice\":{\"type\":\"any\"},\"tools\":[{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"input_schema\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}],\"stream\":true}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"id":"chatcmpl-IO1cb8fvuKINzqxDoU7Prga6ADlEkA28","type":"message","role":"assistant","content":[],"model":"smollm2-135m-instruct","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":362,"input_tokens":1,"output_tokens":0}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"FuUGbHLfT0aSliGm2HarULQUkL0wDoyA","name":"get_weather"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"city"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\":"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" \""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"Paris"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"}"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":31}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: "{\"max_tokens\":160,\"messages\":[{\"role\":\"user\",\"content\":\"What is the weather in Paris?
      Use the tool.\"},{\"role\":\"assistant\",\"content\":[{\"id\":\"FuUGbHLfT0aSliGm2HarULQUkL0wDoyA\",\"input\":{\"city\":\"Paris\"},\"name\":\"get_weather\",\"type\":\"tool_use\"}]},{\"role\":\"user\",\"content\":[{\"type\":\"tool_result\",\"tool_use_id\":\"FuUGbHLfT0aSliGm2HarULQUkL0wDoyA\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}]}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer
      in one short sentence.\",\"tools\":[{\"name\":\"get_weather\",\"description\":\"The weather in a
      city\",\"input_schema\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}],\"stream\":true}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"id":"chatcmpl-uBkd7EF0GtxLHjqIZYu5AMRde08qXwQ3","type":"message","role":"assistant","content":[],"model":"smollm2-135m-instruct","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":393,"input_tokens":37,"output_tokens":0}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"<tool_response"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":">"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\n"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"{\""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"sky"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\":"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" \""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"clear"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\","}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" \""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"c"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"elsius"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\":"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" "}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"2"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"1"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"}"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\n"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"</"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"tool"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"_"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"response"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":">"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":27}}

        event: message_stop
        data: {"type":"message_stop"}

