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
    body: '{"model":"gpt-4.1","store":false,"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false},{"type":"function","name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_7798623f10255364ff252ed6","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"{\"query\":\"query
        a #5ec197\"}","status":"completed"},{"id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"{\"query\":\"query
        b #f9610c\"}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false},{"type":"function","name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"},{"type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"{\"query\":\"query
      b #f9610c\"}"},{"type":"function_call_output","call_id":"call_e6020f81b3b043b9856ec6e2","output":"result
      0 #335715"},{"type":"function_call_output","call_id":"call_fc48b6e262ab07165f1fa5c6","output":"result
      1 #71d40c"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_6bb593dee8b08f0d34b4351e","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false},{"type":"function","name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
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
        data: {"type":"response.created","response":{"id":"resp_7798623f10255364ff252ed6","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_7798623f10255364ff252ed6","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"","status":"in_progress"},"sequence_number":2}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","output_index":0,"delta":"{\"query\":\"qu","sequence_number":3}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","output_index":0,"delta":"ery a #5ec19","sequence_number":4}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","output_index":0,"delta":"7\"}","sequence_number":5}

        event: response.function_call_arguments.done
        data: {"type":"response.function_call_arguments.done","item_id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","output_index":0,"name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","sequence_number":6}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","status":"completed"},"sequence_number":7}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":1,"item":{"id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"","status":"in_progress"},"sequence_number":8}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","output_index":1,"delta":"{\"query\":\"qu","sequence_number":9}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","output_index":1,"delta":"ery b #f9610","sequence_number":10}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","output_index":1,"delta":"c\"}","sequence_number":11}

        event: response.function_call_arguments.done
        data: {"type":"response.function_call_arguments.done","item_id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","output_index":1,"name":"search","arguments":"{\"query\":\"query b #f9610c\"}","sequence_number":12}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":1,"item":{"id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"{\"query\":\"query b #f9610c\"}","status":"completed"},"sequence_number":13}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_7798623f10255364ff252ed6","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"fc_d0c0642973c0ded892ae3d780491573595b0e7fcd6f1c957f2","type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","status":"completed"},{"id":"fc_2001dc2174d072d1d9455d9e355fe2080f7eaa3b543b4c2a50","type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"{\"query\":\"query b #f9610c\"}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":14}

- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false},{"type":"function","name":"search","description":"The
      search tool #38194d","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"type":"function_call","call_id":"call_e6020f81b3b043b9856ec6e2","name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"},{"type":"function_call","call_id":"call_fc48b6e262ab07165f1fa5c6","name":"search","arguments":"{\"query\":\"query
      b #f9610c\"}"},{"type":"function_call_output","call_id":"call_e6020f81b3b043b9856ec6e2","output":"result
      0 #335715"},{"type":"function_call_output","call_id":"call_fc48b6e262ab07165f1fa5c6","output":"result
      1 #71d40c"}]}'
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
        data: {"type":"response.created","response":{"id":"resp_6bb593dee8b08f0d34b4351e","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_6bb593dee8b08f0d34b4351e","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_6bb593dee8b08f0d34b4351e","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_39012d1cc6c528b5b9358a7b27802a7504beb70b196862b8e2","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"tools":[{"type":"function","name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_749e0b66bc6eac01c2abcb13","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"{}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"tools":[{"type":"function","name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"{}"},{"type":"function_call_output","call_id":"call_b41e61e769fb15039ce2f023","output":"result
      0 #335715"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_584cecab6d69a0892ec2a8ef","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"tools":[{"type":"function","name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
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
        data: {"type":"response.created","response":{"id":"resp_749e0b66bc6eac01c2abcb13","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_749e0b66bc6eac01c2abcb13","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"","status":"in_progress"},"sequence_number":2}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","output_index":0,"delta":"{}","sequence_number":3}

        event: response.function_call_arguments.done
        data: {"type":"response.function_call_arguments.done","item_id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","output_index":0,"name":"now","arguments":"{}","sequence_number":4}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"{}","status":"completed"},"sequence_number":5}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_749e0b66bc6eac01c2abcb13","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"fc_1022331fd2f4aa4703ed6c272a29484fb215128071586dc282","type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"{}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":6}

- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"tools":[{"type":"function","name":"now","description":"The
      now tool #498a36","parameters":{"type":"object","properties":{}},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"type":"function_call","call_id":"call_b41e61e769fb15039ce2f023","name":"now","arguments":"{}"},{"type":"function_call_output","call_id":"call_b41e61e769fb15039ce2f023","output":"result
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_584cecab6d69a0892ec2a8ef","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_584cecab6d69a0892ec2a8ef","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_584cecab6d69a0892ec2a8ef","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_c7ce284a3a8f9fa9a8c17a1e071b8b7b6a7edb59116f683b57","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

