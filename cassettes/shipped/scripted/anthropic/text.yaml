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
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"system":[{"type":"text","text":"role #cc7bc1"},{"type":"text","text":"style
      #620eed"},{"type":"text","text":"format #7c7dd8"}],"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_6c5769a8d53e5197911db750","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"system":[{"type":"text","text":"role
      #cc7bc1"},{"type":"text","text":"style #620eed"},{"type":"text","text":"format #7c7dd8"}],"messages":[{"role":"user","content":[{"type":"text","text":"question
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_6c5769a8d53e5197911db750","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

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
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: "{\"model\":\"claude-sonnet-4-5\",\"id\":\"msg_3a2ce808d1f1cf434b54a7cd\",\"type\":\"message\",\"role\":\"assistant\",\"content\":[{\"type\":\"text\",\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}],\"stop_reason\":\"end_turn\",\"stop_sequence\":null,\"stop_details\":null,\"usage\":{\"input_tokens\":37,\"cache_creation_input_tokens\":0,\"cache_read_input_tokens\":0,\"output_tokens\":19,\"cache_creation\":{\"ephemeral_5m_input_tokens\":0,\"ephemeral_1h_input_tokens\":0},\"service_tier\":\"standard\",\"inference_geo\":\"not_available\"}}"
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: "event: message_start\ndata: {\"type\":\"message_start\",\"message\":{\"model\":\"claude-sonnet-4-5\",\"id\":\"msg_3a2ce808d1f1cf434b54a7cd\",\"type\":\"message\",\"role\":\"assistant\",\"content\":[],\"stop_reason\":null,\"stop_sequence\":null,\"stop_details\":null,\"usage\":{\"input_tokens\":37,\"cache_creation_input_tokens\":0,\"cache_read_input_tokens\":0,\"output_tokens\":1,\"cache_creation\":{\"ephemeral_5m_input_tokens\":0,\"ephemeral_1h_input_tokens\":0},\"service_tier\":\"standard\",\"inference_geo\":\"not_available\"}}}\n\nevent:
        content_block_start\ndata: {\"type\":\"content_block_start\",\"index\":0,\"content_block\":{\"type\":\"text\",\"text\":\"\"}}\n\nevent:
        content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"answer
        #f4ff\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"13
        one\Ltwo\Pt\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"hree\Nfour\\u000bfi\"}}\n\nevent:
        content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"ve\\fsix\\u001cseven\"}}\n\nevent:
        content_block_stop\ndata: {\"type\":\"content_block_stop\",\"index\":0}\n\nevent: message_delta\ndata:
        {\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"end_turn\",\"stop_sequence\":null,\"stop_details\":null},\"usage\":{\"input_tokens\":37,\"cache_creation_input_tokens\":0,\"cache_read_input_tokens\":0,\"output_tokens\":19}}\n\nevent:
        message_stop\ndata: {\"type\":\"message_stop\"}\n\n"
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"model":"claude-sonnet-4-5","id":"msg_7a36e5af441b1ec3042efe93","type":"message","role":"assistant","content":[{"type":"text","text":"answer
        #f4ff13 in enough words to take several deltas"}],"stop_reason":"end_turn","stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":19,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}'
- request:
    method: POST
    uri: https://anthropic.com/v1/messages
    headers:
      content-type:
      - application/json
    body: '{"model":"claude-sonnet-4-5","max_tokens":4096,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"},{"type":"image","source":{"type":"base64","media_type":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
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
        data: {"type":"message_start","message":{"model":"claude-sonnet-4-5","id":"msg_7a36e5af441b1ec3042efe93","type":"message","role":"assistant","content":[],"stop_reason":null,"stop_sequence":null,"stop_details":null,"usage":{"input_tokens":37,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,"output_tokens":1,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":0},"service_tier":"standard","inference_geo":"not_available"}}}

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

