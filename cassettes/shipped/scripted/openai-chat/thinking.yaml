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
    body: '{"model":"deepseek-reasoner","tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":null,"reasoning_content":"thought
        #94fea4","tool_calls":[{"id":"call_bb84a0d48c8f429ffac82673","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
        a #5ec197\"}"}}],"refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"tool_calls"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"deepseek-reasoner","tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_bb84a0d48c8f429ffac82673","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"}}],"reasoning_content":"thought #94fea4"},{"role":"tool","tool_call_id":"call_bb84a0d48c8f429ffac82673","content":"result
      0 #335715"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"deepseek-reasoner","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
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
        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"reasoning_content":"thought #94f"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"reasoning_content":"ea4"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_bb84a0d48c8f429ffac82673","type":"function","function":{"name":"lookup","arguments":""}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"query\":\"qu"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"ery a #5ec19"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"7\"}"}}]},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"tool_calls"}],"usage":null}

        data: {"id":"chatcmpl-fe77c57a0932d2f36c76aa4f","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"deepseek-reasoner","stream":true,"stream_options":{"include_usage":true},"tools":[{"type":"function","function":{"name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}],"messages":[{"role":"user","content":"question
      #68523d"},{"role":"assistant","content":null,"tool_calls":[{"id":"call_bb84a0d48c8f429ffac82673","type":"function","function":{"name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"}}],"reasoning_content":"thought #94fea4"},{"role":"tool","tool_call_id":"call_bb84a0d48c8f429ffac82673","content":"result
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
        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}],"usage":null}

        data: {"id":"chatcmpl-895912dff9faf3b75223b2ad","object":"chat.completion.chunk","created":1767225600,"model":"deepseek-reasoner","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

