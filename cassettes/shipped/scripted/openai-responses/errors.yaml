version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_684988b77fdf477b8e65a21a","object":"response","created_at":1767225600,"status":"incomplete","background":false,"completed_at":null,"error":null,"incomplete_details":{"reason":"max_output_tokens"},"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","type":"message","status":"incomplete","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_684988b77fdf477b8e65a21a","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_684988b77fdf477b8e65a21a","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.incomplete
        data: {"type":"response.incomplete","response":{"id":"resp_684988b77fdf477b8e65a21a","object":"response","created_at":1767225600,"status":"incomplete","background":false,"completed_at":null,"error":null,"incomplete_details":{"reason":"max_output_tokens"},"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_d56ac8b16f9bf62939369ce4f9a5ca7cf1d7537867212cab86","type":"message","status":"incomplete","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"message":"The server had a scripted failure.","type":"requests","param":null,"code":"rate_limit_exceeded"}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"message":"The server had a scripted failure.","type":"requests","param":null,"code":"rate_limit_exceeded"}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_de6a4ed70658df63ec9f7592","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_de6a4ed70658df63ec9f7592","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_d04d4ca6d273f80c3c4a37e09c7631d01ed9fdd2feea03b075","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_d04d4ca6d273f80c3c4a37e09c7631d01ed9fdd2feea03b075","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d04d4ca6d273f80c3c4a37e09c7631d01ed9fdd2feea03b075","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d04d4ca6d273f80c3c4a37e09c7631d01ed9fdd2feea03b075","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: error
        data: {"type":"error","code":"server_is_overloaded","message":"The model is overloaded.","param":null,"error":{"message":"The model is overloaded.","type":"server_error","param":null,"code":"server_is_overloaded"},"sequence_number":6}

        event: response.failed
        data: {"type":"response.failed","response":{"id":"resp_de6a4ed70658df63ec9f7592","object":"response","created_at":1767225600,"status":"failed","background":false,"completed_at":null,"error":{"code":"server_is_overloaded","message":"The model is overloaded."},"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":7}

