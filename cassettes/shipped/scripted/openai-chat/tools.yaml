version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}},{"type":"function","function":{"name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":null,"tool_calls":[{"id":"call_e6020f81b3b043b9856ec6e2","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
        a #5ec197\"}"}},{"id":"call_fc48b6e262ab07165f1fa5c6","type":"function","function":{"name":"search","arguments":"{\"query\":\"query
        b #f9610c\"}"}}],"refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}},{"type":"function","function":{"name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_e6020f81b3b043b9856ec6e2","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"}},{"id":"call_fc48b6e262ab07165f1fa5c6","type":"function","function":{"name":"search","arguments":"{\"query\":\"query
      b #f9610c\"}"}}]},{"role":"tool","tool_call_id":"call_e6020f81b3b043b9856ec6e2","content":"result
      0 #335715"},{"role":"tool","tool_call_id":"call_fc48b6e262ab07165f1fa5c6","content":"result 1 #71d40c"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}},{"type":"function","function":{"name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_e6020f81b3b043b9856ec6e2","type":"function","function":{"name":"lookup","arguments":""}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"query\":\"qu"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"ery a #5ec19"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"7\"}"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":1,"id":"call_fc48b6e262ab07165f1fa5c6","type":"function","function":{"name":"search","arguments":""}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"{\"query\":\"qu"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"ery b #f9610"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":1,"function":{"arguments":"c\"}"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls"}],"usage":null}

        data: {"id":"chatcmpl-7798623f10255364ff252ed6","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}},{"type":"function","function":{"name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_e6020f81b3b043b9856ec6e2","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"}},{"id":"call_fc48b6e262ab07165f1fa5c6","type":"function","function":{"name":"search","arguments":"{\"query\":\"query
      b #f9610c\"}"}}]},{"role":"tool","tool_call_id":"call_e6020f81b3b043b9856ec6e2","content":"result
      0 #335715"},{"role":"tool","tool_call_id":"call_fc48b6e262ab07165f1fa5c6","content":"result 1 #71d40c"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}],"usage":null}

        data: {"id":"chatcmpl-6bb593dee8b08f0d34b4351e","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","tools":[{"type":"function","function":{"name":"now","description":"The now
      tool #498a36","parameters":{"type":"object","properties":{}}}}],"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":null,"tool_calls":[{"id":"call_b41e61e769fb15039ce2f023","type":"function","function":{"name":"now","arguments":"{}"}}],"refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","tools":[{"type":"function","function":{"name":"now","description":"The now
      tool #498a36","parameters":{"type":"object","properties":{}}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_b41e61e769fb15039ce2f023","type":"function","function":{"name":"now","arguments":"{}"}}]},{"role":"tool","tool_call_id":"call_b41e61e769fb15039ce2f023","content":"result
      0 #335715"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}}}}],"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_b41e61e769fb15039ce2f023","type":"function","function":{"name":"now","arguments":""}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{}"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls"}],"usage":null}

        data: {"id":"chatcmpl-749e0b66bc6eac01c2abcb13","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_b41e61e769fb15039ce2f023","type":"function","function":{"name":"now","arguments":"{}"}}]},{"role":"tool","tool_call_id":"call_b41e61e769fb15039ce2f023","content":"result
      0 #335715"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}],"usage":null}

        data: {"id":"chatcmpl-584cecab6d69a0892ec2a8ef","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

