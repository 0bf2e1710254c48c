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
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_887827a9c01544c1a1ab2a3f","type":"message","role":"assistant","content":[{"type":"thinking","thinking":"thought
        #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"type":"text","text":"let
        me look #e2a871"},{"type":"tool_use","id":"toolu_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
        a #5ec197"},"caller":{"type":"direct"}}],"stop_reason":"tool_use","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"thinking","thinking":"thought #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"type":"text","text":"let
      me look #e2a871"},{"type":"tool_use","id":"toolu_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
      a #5ec197"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_9949997b3454e71a6a821c98","content":[{"type":"text","text":"result
      0 #335715"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_0d61af068144116274c8438f","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"stream":true,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_887827a9c01544c1a1ab2a3f","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"thought #94f"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"ea4"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: content_block_start
        data: {"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"let me look "}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"#e2a871"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":1}

        event: content_block_start
        data: {"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"toolu_9949997b3454e71a6a821c98","name":"lookup","input":{},"caller":{"type":"direct"}}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"query\":\"qu"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"ery a #5ec19"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"7\"}"}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":2}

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
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"stream":true,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"thinking","thinking":"thought #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"type":"text","text":"let
      me look #e2a871"},{"type":"tool_use","id":"toolu_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
      a #5ec197"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_9949997b3454e71a6a821c98","content":[{"type":"text","text":"result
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_0d61af068144116274c8438f","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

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
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_61bd147b9e8429f0e3371169","type":"message","role":"assistant","content":[{"type":"redacted_thinking","data":"EqQB++//dmT38HI5NxU+m97bEpaVCI54UuY/Kw4PmDOlqllDneEGjM+e9XVyH+w2aAWBnlPZFVxTpwj49ZNc+LyAbNCYFD9hAKT92B1faAp8tgrdQ2tKN1bDXfZzwOHKch+BS7pWEdywfWVADIF8XGvQ1EoaayOJImnXo/TqgacO8gQqMHI/0kho2IlAPLkc/2f2JTdHIx6Kv0i0olbZWKXlx8Ns1QgKKx0jUH7RVvp/ZxbH3MxJ198ZKHA1xB+A5KFuvu5Zhec="},{"type":"tool_use","id":"toolu_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
        a #5ec197"},"caller":{"type":"direct"}}],"stop_reason":"tool_use","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"redacted_thinking","data":"EqQB++//dmT38HI5NxU+m97bEpaVCI54UuY/Kw4PmDOlqllDneEGjM+e9XVyH+w2aAWBnlPZFVxTpwj49ZNc+LyAbNCYFD9hAKT92B1faAp8tgrdQ2tKN1bDXfZzwOHKch+BS7pWEdywfWVADIF8XGvQ1EoaayOJImnXo/TqgacO8gQqMHI/0kho2IlAPLkc/2f2JTdHIx6Kv0i0olbZWKXlx8Ns1QgKKx0jUH7RVvp/ZxbH3MxJ198ZKHA1xB+A5KFuvu5Zhec="},{"type":"tool_use","id":"toolu_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
      a #5ec197"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_c68c0622037eeffee6c8c5cb","content":[{"type":"text","text":"result
      0 #335715"}]}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_2d30bb9c28be3e97f6694b1b","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"stream":true,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_61bd147b9e8429f0e3371169","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"redacted_thinking","data":"EqQB++//dmT38HI5NxU+m97bEpaVCI54UuY/Kw4PmDOlqllDneEGjM+e9XVyH+w2aAWBnlPZFVxTpwj49ZNc+LyAbNCYFD9hAKT92B1faAp8tgrdQ2tKN1bDXfZzwOHKch+BS7pWEdywfWVADIF8XGvQ1EoaayOJImnXo/TqgacO8gQqMHI/0kho2IlAPLkc/2f2JTdHIx6Kv0i0olbZWKXlx8Ns1QgKKx0jUH7RVvp/ZxbH3MxJ198ZKHA1xB+A5KFuvu5Zhec="}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: content_block_start
        data: {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"toolu_c68c0622037eeffee6c8c5cb","name":"lookup","input":{},"caller":{"type":"direct"}}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"query\":\"qu"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"ery a #5ec19"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"7\"}"}}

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
    body: '{"model":"claude-sonnet-4-5","max_tokens":5120,"stream":true,"thinking":{"type":"enabled","budget_tokens":1024},"tools":[{"name":"lookup","description":"The
      lookup tool #5458c0","input_schema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]},{"role":"assistant","content":[{"type":"redacted_thinking","data":"EqQB++//dmT38HI5NxU+m97bEpaVCI54UuY/Kw4PmDOlqllDneEGjM+e9XVyH+w2aAWBnlPZFVxTpwj49ZNc+LyAbNCYFD9hAKT92B1faAp8tgrdQ2tKN1bDXfZzwOHKch+BS7pWEdywfWVADIF8XGvQ1EoaayOJImnXo/TqgacO8gQqMHI/0kho2IlAPLkc/2f2JTdHIx6Kv0i0olbZWKXlx8Ns1QgKKx0jUH7RVvp/ZxbH3MxJ198ZKHA1xB+A5KFuvu5Zhec="},{"type":"tool_use","id":"toolu_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
      a #5ec197"}}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"toolu_c68c0622037eeffee6c8c5cb","content":[{"type":"text","text":"result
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_2d30bb9c28be3e97f6694b1b","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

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

