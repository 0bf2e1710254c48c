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
    body: '{"model":"gpt-5","store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"low","summary":"auto"},"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_887827a9c01544c1a1ab2a3f","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[{"type":"summary_text","text":"thought
        #94fea4"}],"encrypted_content":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"let
        me look #e2a871"}]},{"id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"{\"query\":\"query
        a #5ec197\"}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-5","store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"low","summary":"auto"},"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[{"type":"summary_text","text":"thought
      #94fea4"}],"encrypted_content":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"role":"assistant","content":[{"type":"output_text","text":"let
      me look #e2a871"}]},{"type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"},{"type":"function_call_output","call_id":"call_9949997b3454e71a6a821c98","output":"result
      0 #335715"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_0d61af068144116274c8438f","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[{"id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-5","stream":true,"store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"low","summary":"auto"},"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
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
        data: {"type":"response.created","response":{"id":"resp_887827a9c01544c1a1ab2a3f","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_887827a9c01544c1a1ab2a3f","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[]},"sequence_number":2}

        event: response.reasoning_summary_part.added
        data: {"type":"response.reasoning_summary_part.added","item_id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","output_index":0,"summary_index":0,"part":{"type":"summary_text","text":""},"sequence_number":3}

        event: response.reasoning_summary_text.delta
        data: {"type":"response.reasoning_summary_text.delta","item_id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","output_index":0,"summary_index":0,"delta":"thought #94f","sequence_number":4}

        event: response.reasoning_summary_text.delta
        data: {"type":"response.reasoning_summary_text.delta","item_id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","output_index":0,"summary_index":0,"delta":"ea4","sequence_number":5}

        event: response.reasoning_summary_text.done
        data: {"type":"response.reasoning_summary_text.done","item_id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","output_index":0,"summary_index":0,"text":"thought #94fea4","sequence_number":6}

        event: response.reasoning_summary_part.done
        data: {"type":"response.reasoning_summary_part.done","item_id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","output_index":0,"summary_index":0,"part":{"type":"summary_text","text":"thought #94fea4"},"sequence_number":7}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[{"type":"summary_text","text":"thought #94fea4"}],"encrypted_content":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},"sequence_number":8}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":1,"item":{"id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":9}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","output_index":1,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":10}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","output_index":1,"content_index":0,"delta":"let me look ","logprobs":[],"sequence_number":11}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","output_index":1,"content_index":0,"delta":"#e2a871","logprobs":[],"sequence_number":12}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","output_index":1,"content_index":0,"text":"let me look #e2a871","logprobs":[],"sequence_number":13}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","output_index":1,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"let me look #e2a871"},"sequence_number":14}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":1,"item":{"id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"let me look #e2a871"}]},"sequence_number":15}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":2,"item":{"id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"","status":"in_progress"},"sequence_number":16}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","output_index":2,"delta":"{\"query\":\"qu","sequence_number":17}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","output_index":2,"delta":"ery a #5ec19","sequence_number":18}

        event: response.function_call_arguments.delta
        data: {"type":"response.function_call_arguments.delta","item_id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","output_index":2,"delta":"7\"}","sequence_number":19}

        event: response.function_call_arguments.done
        data: {"type":"response.function_call_arguments.done","item_id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","output_index":2,"name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","sequence_number":20}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":2,"item":{"id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","status":"completed"},"sequence_number":21}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_887827a9c01544c1a1ab2a3f","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[{"type":"summary_text","text":"thought #94fea4"}],"encrypted_content":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"id":"msg_a4ccef9610256f9f4d1d779a01684c3a61b8a7d7db81b5022f","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"let me look #e2a871"}]},{"id":"fc_3ce1f1ab67c32d0aebf696dc80da217ff4bdf449f760d89f6b","type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"{\"query\":\"query a #5ec197\"}","status":"completed"}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":22}

- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-5","stream":true,"store":false,"include":["reasoning.encrypted_content"],"reasoning":{"effort":"low","summary":"auto"},"tools":[{"type":"function","name":"lookup","description":"The
      lookup tool #5458c0","parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]},"strict":false}],"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"}]},{"id":"rs_d31b247bd804c05249a48786bf6549494496376e3272f9e8d7","type":"reasoning","summary":[{"type":"summary_text","text":"thought
      #94fea4"}],"encrypted_content":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="},{"role":"assistant","content":[{"type":"output_text","text":"let
      me look #e2a871"}]},{"type":"function_call","call_id":"call_9949997b3454e71a6a821c98","name":"lookup","arguments":"{\"query\":\"query
      a #5ec197\"}"},{"type":"function_call_output","call_id":"call_9949997b3454e71a6a821c98","output":"result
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
        data: {"type":"response.created","response":{"id":"resp_0d61af068144116274c8438f","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_0d61af068144116274c8438f","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_0d61af068144116274c8438f","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-5","output":[{"id":"msg_390eebfa475e8c300638c8555030b89040610e938b0c21898e","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

