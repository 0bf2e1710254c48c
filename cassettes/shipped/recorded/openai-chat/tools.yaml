version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with the chat template scripts/tools.jinja
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the weather in Paris? Use the
      tool.\"}],\"max_tokens\":160,\"tool_choice\":\"required\",\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}}]}"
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
      string: '{"choices":[{"finish_reason":"tool_calls","index":0,"message":{"role":"assistant","content":"","tool_calls":[{"type":"function","function":{"name":"get_weather","arguments":"{\"city\":
        \"Paris\"}"},"id":"D72gbqlfYPPPCzOfV54JcddsAyh8Vw7E"}]}}],"created":1798886384,"model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":31,"prompt_tokens":363,"total_tokens":394,"prompt_tokens_details":{"cached_tokens":362}},"id":"chatcmpl-yIfV4a9a8AHTlGUku3CumVAcUDhJfHtm","timings":{"cache_n":362,"prompt_n":1,"prompt_ms":403.846,"prompt_per_token_ms":403.846,"prompt_per_second":2.476191419501493,"predicted_n":31,"predicted_ms":8170.534,"predicted_per_token_ms":263.56561290322577,"predicted_per_second":3.794121657164636}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the weather in Paris? Use the
      tool.\"},{\"role\":\"assistant\",\"content\":\"\",\"tool_calls\":[{\"id\":\"D72gbqlfYPPPCzOfV54JcddsAyh8Vw7E\",\"function\":{\"arguments\":\"{\\\"city\\\":
      \\\"Paris\\\"}\",\"name\":\"get_weather\"},\"type\":\"function\"}]},{\"role\":\"tool\",\"tool_call_id\":\"D72gbqlfYPPPCzOfV54JcddsAyh8Vw7E\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}],\"max_tokens\":160,\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}}]}"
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
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"<tool_response>\n{\"sky\":
        \"clear\", \"celsius\": 21}\n</tool_response>"}}],"created":1798886396,"model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":27,"prompt_tokens":430,"total_tokens":457,"prompt_tokens_details":{"cached_tokens":393}},"id":"chatcmpl-jjdM4c3wvH24vwqrmySG8eBI01uuDeXA","timings":{"cache_n":393,"prompt_n":37,"prompt_ms":3806.564,"prompt_per_token_ms":102.8801081081081,"prompt_per_second":9.720051994397046,"predicted_n":27,"predicted_ms":8537.163,"predicted_per_token_ms":316.1912222222222,"predicted_per_second":3.16264314035002}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the weather in Paris? Use the
      tool.\"}],\"max_tokens\":160,\"stream_options\":{\"include_usage\":true},\"tool_choice\":\"required\",\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}}]}"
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
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798886397,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"pG0wZTJLMD6ejw8xCmLD2X5rjSrD1R2W","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798886400,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798886401,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798886401,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798886401,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798886402,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Paris"}}]}}],"created":1798886402,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798886402,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]}}],"created":1798886402,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798886404,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798886404,"id":"chatcmpl-9k5gZWFjjfPSapLL4OXP1Fu2YGrHnCz2","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":31,"prompt_tokens":363,"total_tokens":394,"prompt_tokens_details":{"cached_tokens":362}},"timings":{"cache_n":362,"prompt_n":1,"prompt_ms":321.212,"prompt_per_token_ms":321.212,"prompt_per_second":3.1132087219655555,"predicted_n":31,"predicted_ms":7850.717,"predicted_per_token_ms":253.24893548387095,"predicted_per_second":3.948683922755081}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the weather in Paris? Use the
      tool.\"},{\"role\":\"assistant\",\"content\":null,\"tool_calls\":[{\"id\":\"pG0wZTJLMD6ejw8xCmLD2X5rjSrD1R2W\",\"function\":{\"arguments\":\"{\\\"city\\\":
      \\\"Paris\\\"}\",\"name\":\"get_weather\"},\"type\":\"function\"}]},{\"role\":\"tool\",\"tool_call_id\":\"pG0wZTJLMD6ejw8xCmLD2X5rjSrD1R2W\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\"}],\"max_tokens\":160,\"stream_options\":{\"include_usage\":true},\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]}}}]}"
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
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798886407,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"<tool_response"}}],"created":1798886407,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":">"}}],"created":1798886408,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798886408,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"{\""}}],"created":1798886408,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"sky"}}],"created":1798886408,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\":"}}],"created":1798886409,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" \""}}],"created":1798886409,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"clear"}}],"created":1798886409,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\","}}],"created":1798886409,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" \""}}],"created":1798886410,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"c"}}],"created":1798886410,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"elsius"}}],"created":1798886410,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\":"}}],"created":1798886410,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" "}}],"created":1798886410,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"2"}}],"created":1798886411,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"1"}}],"created":1798886411,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"}"}}],"created":1798886411,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"\n"}}],"created":1798886411,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"</"}}],"created":1798886411,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"tool"}}],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"_"}}],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"response"}}],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":">"}}],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798886412,"id":"chatcmpl-Vf0lnwlHMGsvhrRVaD8VCHXQc90t9oID","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":27,"prompt_tokens":430,"total_tokens":457,"prompt_tokens_details":{"cached_tokens":393}},"timings":{"cache_n":393,"prompt_n":37,"prompt_ms":2431.095,"prompt_per_token_ms":65.70527027027026,"prompt_per_second":15.219479288139707,"predicted_n":27,"predicted_ms":5612.02,"predicted_per_token_ms":207.8525925925926,"predicted_per_second":4.811101884882804}}

        data: [DONE]

