version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with the chat template scripts/tools.jinja
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":false,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris? Use the tool.\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":160,\"tool_choice\":\"required\",\"tools\":[{\"type\":\"function\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"strict\":false,\"name\":\"get_weather\",\"description\":\"The
      weather in a city\"}]}"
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
      string: '{"completed_at":1798886419,"created_at":1798886419,"id":"resp_izyqxOcSWJ6XD1ksYmmGYrCVS7EiRbXu","model":"smollm2-135m-instruct","object":"response","output":[{"type":"function_call","status":"completed","arguments":"{\"city\":
        \"Paris\"}","call_id":"fc_RjbfuMKZQHJudI5rRqLE6lCy2HtQEAbh","name":"get_weather"}],"status":"completed","usage":{"input_tokens":363,"output_tokens":31,"total_tokens":394,"input_tokens_details":{"cached_tokens":362}}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":false,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris? Use the tool.\"},{\"arguments\":\"{\\\"city\\\": \\\"Paris\\\"}\",\"call_id\":\"fc_RjbfuMKZQHJudI5rRqLE6lCy2HtQEAbh\",\"name\":\"get_weather\",\"type\":\"function_call\",\"status\":\"completed\"},{\"type\":\"function_call_output\",\"call_id\":\"fc_RjbfuMKZQHJudI5rRqLE6lCy2HtQEAbh\",\"output\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":160,\"tools\":[{\"type\":\"function\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"strict\":false,\"name\":\"get_weather\",\"description\":\"The
      weather in a city\"}]}"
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
      string: '{"completed_at":1798886424,"created_at":1798886424,"id":"resp_jzZmSPNVYMiqrCvxESCBXEWD7hTyDs53","model":"smollm2-135m-instruct","object":"response","output":[{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_response>\n{\"sky\":
        \"clear\", \"celsius\": 21}\n</tool_response>"}],"id":"msg_teQYhiaVegJwl7oshM1hMvN8KufkDSZw","role":"assistant","status":"completed","type":"message"}],"status":"completed","usage":{"input_tokens":430,"output_tokens":27,"total_tokens":457,"input_tokens_details":{"cached_tokens":393}}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris? Use the tool.\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":160,\"tool_choice\":\"required\",\"tools\":[{\"type\":\"function\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"strict\":false,\"name\":\"get_weather\",\"description\":\"The
      weather in a city\"}]}"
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_oRWO0JlyeOeZxggdko4BExGywQ9qHNYU","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_oRWO0JlyeOeZxggdko4BExGywQ9qHNYU","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"arguments":"","call_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO","name":"get_weather","type":"function_call","status":"in_progress"}}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"{","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"city","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\":","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":" \"","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"Paris","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","delta":"}","item_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO"}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO","name":"get_weather"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_oRWO0JlyeOeZxggdko4BExGywQ9qHNYU","object":"response","created_at":1798886428,"status":"completed","model":"smollm2-135m-instruct","output":[{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO","name":"get_weather"}],"usage":{"input_tokens":363,"output_tokens":31,"total_tokens":394,"input_tokens_details":{"cached_tokens":362}}}}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris? Use the tool.\"},{\"arguments\":\"{\\\"city\\\": \\\"Paris\\\"}\",\"call_id\":\"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO\",\"name\":\"get_weather\",\"type\":\"function_call\",\"status\":\"completed\"},{\"type\":\"function_call_output\",\"call_id\":\"fc_FSTzxKOtnQE7zg4FEouoK2WRq6VhmYyO\",\"output\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":160,\"tools\":[{\"type\":\"function\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"strict\":false,\"name\":\"get_weather\",\"description\":\"The
      weather in a city\"}]}"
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_4QLFqrwyEHPc2KUmxDo8O4EK9Ru9JOw2","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_4QLFqrwyEHPc2KUmxDo8O4EK9Ru9JOw2","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","role":"assistant","status":"in_progress","type":"message"}}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","part":{"type":"output_text","text":""}}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"<tool_response"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":">"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"\n"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"{\""}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"sky"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"\":"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":" \""}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"clear"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"\","}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":" \""}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"c"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"elsius"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"\":"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":" "}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"2"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"1"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"}"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"\n"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"</"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"tool"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"_"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":"response"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","delta":">"}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","text":"<tool_response>\n{\"sky\": \"clear\", \"celsius\": 21}\n</tool_response>"}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_response>\n{\"sky\": \"clear\", \"celsius\": 21}\n</tool_response>"}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_response>\n{\"sky\": \"clear\", \"celsius\": 21}\n</tool_response>"}],"role":"assistant"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_4QLFqrwyEHPc2KUmxDo8O4EK9Ru9JOw2","object":"response","created_at":1798886433,"status":"completed","model":"smollm2-135m-instruct","output":[{"type":"message","status":"completed","id":"msg_v53ND3hO2jbW0d5xsfl3Eo7cRqhW3k3P","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_response>\n{\"sky\": \"clear\", \"celsius\": 21}\n</tool_response>"}],"role":"assistant"}],"usage":{"input_tokens":430,"output_tokens":27,"total_tokens":457,"input_tokens_details":{"cached_tokens":393}}}}

