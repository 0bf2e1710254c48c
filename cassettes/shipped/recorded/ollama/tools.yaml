version: 1
blockproof:
  format: 1
  origin: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct with scripts/ollama.Modelfile
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":false,\"options\":{\"num_predict\":48},\"messages\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris?\"}],\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"required\":[\"city\"],\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}}}}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:33 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:33.40179921Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_wkjea99l","function":{"index":0,"name":"get_weather","arguments":{"city":"Paris"}}}]},"done":true,"done_reason":"stop","total_duration":698748135,"load_duration":45407149,"prompt_eval_count":127,"prompt_eval_duration":242557915,"eval_count":31,"eval_duration":392667285}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":false,\"options\":{\"num_predict\":48},\"messages\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris?\"},{\"role\":\"assistant\",\"tool_calls\":[{\"function\":{\"name\":\"get_weather\",\"arguments\":{\"city\":\"Paris\"}}}]},{\"role\":\"tool\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\",\"tool_name\":\"get_weather\"}],\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"required\":[\"city\"],\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}}}}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:33 GMT
    body:
      string: "{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:33.796961515Z\",\"message\":{\"role\":\"assistant\",\"content\":\"The
        weather in Paris is mostly sunny and clear, with a temperature of around 21\xB0C (70\xB0F).\"},\"done\":true,\"done_reason\":\"stop\",\"total_duration\":390091626,\"load_duration\":40952449,\"prompt_eval_count\":184,\"prompt_eval_duration\":97674054,\"eval_count\":27,\"eval_duration\":241879274}"
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":true,\"options\":{\"num_predict\":48},\"messages\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris?\"}],\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"required\":[\"city\"],\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}}}}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:34 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:34.117238867Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_u2o6lm44","function":{"index":0,"name":"get_weather","arguments":{"city":"Paris"}}}]},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:34.179605528Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":359460594,"load_duration":30628679,"prompt_eval_count":127,"prompt_eval_duration":10089932,"eval_count":31,"eval_duration":308453184}
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":true,\"options\":{\"num_predict\":48},\"messages\":[{\"role\":\"user\",\"content\":\"What
      is the weather in Paris?\"},{\"role\":\"assistant\",\"tool_calls\":[{\"function\":{\"name\":\"get_weather\",\"arguments\":{\"city\":\"Paris\"}}}]},{\"role\":\"tool\",\"content\":\"{\\\"sky\\\":
      \\\"clear\\\", \\\"celsius\\\": 21}\",\"tool_name\":\"get_weather\"}],\"tools\":[{\"type\":\"function\",\"function\":{\"name\":\"get_weather\",\"description\":\"The
      weather in a city\",\"parameters\":{\"type\":\"object\",\"required\":[\"city\"],\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}}}}}]}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:34 GMT
    body:
      string: "{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.32778394Z\",\"message\":{\"role\":\"assistant\",\"content\":\"The\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.343715871Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        weather\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.350185324Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        in\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.360212682Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        Paris\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.370123907Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        is\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.381065668Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        mostly\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.393599493Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        sunny\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.401148786Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        and\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.411304636Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        clear\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.421350842Z\",\"message\":{\"role\":\"assistant\",\"content\":\",\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.433008009Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        with\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.443067015Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        a\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.456909279Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        temperature\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.467621168Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        of\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.477449008Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        around\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.490399904Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        \"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.5036388Z\",\"message\":{\"role\":\"assistant\",\"content\":\"2\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.514477908Z\",\"message\":{\"role\":\"assistant\",\"content\":\"1\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.527548472Z\",\"message\":{\"role\":\"assistant\",\"content\":\"\xB0\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.539577054Z\",\"message\":{\"role\":\"assistant\",\"content\":\"C\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.546833881Z\",\"message\":{\"role\":\"assistant\",\"content\":\"
        (\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.557055189Z\",\"message\":{\"role\":\"assistant\",\"content\":\"7\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.567260341Z\",\"message\":{\"role\":\"assistant\",\"content\":\"0\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.578680245Z\",\"message\":{\"role\":\"assistant\",\"content\":\"\xB0\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.58907467Z\",\"message\":{\"role\":\"assistant\",\"content\":\"F\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.601282389Z\",\"message\":{\"role\":\"assistant\",\"content\":\").\"},\"done\":false}\n{\"model\":\"smollm2-taught\",\"created_at\":\"2027-01-02T15:25:34.609320581Z\",\"message\":{\"role\":\"assistant\",\"content\":\"\"},\"done\":true,\"done_reason\":\"stop\",\"total_duration\":425737614,\"load_duration\":38044353,\"prompt_eval_count\":184,\"prompt_eval_duration\":102012211,\"eval_count\":27,\"eval_duration\":274451261}\n"
