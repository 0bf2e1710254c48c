version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_7798623f10255364ff252ed6","type":"message","role":"assistant","content":[{"type":"tool_use","id":"toolu_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
        a #5ec197"},"caller":{"type":"direct"}},{"type":"tool_use","id":"toolu_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
        b #f9610c"},"caller":{"type":"direct"}}],"stop_reason":"tool_use","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
      a #5ec197"}},{"type":"tool_use","id":"toolu_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
      b #f9610c"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_e6020f81b3b043b9856ec6e2","content":[{"type":"text","text":"result
      0 #335715"}]},{"type":"tool_result","tool_use_id":"toolu_fc48b6e262ab07165f1fa5c6","content":[{"type":"text","text":"result
      1 #71d40c"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_6bb593dee8b08f0d34b4351e","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_7798623f10255364ff252ed6","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"toolu_e6020f81b3b043b9856ec6e2","name":"lookup","input":{},"caller":{"type":"direct"}}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"query\":\"qu"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"ery a #5ec19"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"7\"}"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: content_block_start
        data: {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"toolu_fc48b6e262ab07165f1fa5c6","name":"search","input":{},"caller":{"type":"direct"}}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"query\":\"qu"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"ery b #f9610"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"c\"}"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":1}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null,"stop_details":null},"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
      a #5ec197"}},{"type":"tool_use","id":"toolu_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
      b #f9610c"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_e6020f81b3b043b9856ec6e2","content":[{"type":"text","text":"result
      0 #335715"}]},{"type":"tool_result","tool_use_id":"toolu_fc48b6e262ab07165f1fa5c6","content":[{"type":"text","text":"result
      1 #71d40c"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_6bb593dee8b08f0d34b4351e","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"answer #f4ff"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"13 in enough"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" words to ta"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"ke several d"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"eltas"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null,"stop_details":null},"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"tools":[{"name":"now","description":"The now
      tool #498a36","input_schema":{"type":"object","properties":{}}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_749e0b66bc6eac01c2abcb13","type":"message","role":"assistant","content":[{"type":"tool_use","id":"toolu_b41e61e769fb15039ce2f023","name":"now","input":{},"caller":{"type":"direct"}}],"stop_reason":"tool_use","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"tools":[{"name":"now","description":"The now
      tool #498a36","input_schema":{"type":"object","properties":{}}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_b41e61e769fb15039ce2f023","name":"now","input":{}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_b41e61e769fb15039ce2f023","content":[{"type":"text","text":"result
      0 #335715"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_584cecab6d69a0892ec2a8ef","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"tools":[{"name":"now","description":"The
      now tool #498a36","input_schema":{"type":"object","properties":{}}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_749e0b66bc6eac01c2abcb13","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"toolu_b41e61e769fb15039ce2f023","name":"now","input":{},"caller":{"type":"direct"}}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":""}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null,"stop_details":null},"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"tools":[{"name":"now","description":"The
      now tool #498a36","input_schema":{"type":"object","properties":{}}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"tool_use","id":"toolu_b41e61e769fb15039ce2f023","name":"now","input":{}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_b41e61e769fb15039ce2f023","content":[{"type":"text","text":"result
      0 #335715"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_584cecab6d69a0892ec2a8ef","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"answer #f4ff"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"13 in enough"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" words to ta"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"ke several d"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"eltas"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null,"stop_details":null},"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19}}

        event: message_stop
        data: {"type":"message_stop"}

