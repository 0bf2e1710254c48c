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
    body: '{"model":"gpt-4.1","store":false,"input":[{"role":"system","content":[{"type":"input_text","text":"role
      #cc7bc1"}]},{"role":"system","content":[{"type":"input_text","text":"style #620eed"}]},{"role":"system","content":[{"type":"input_text","text":"format
      #7c7dd8"}]},{"role":"user","content":[{"type":"input_text","text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_6c5769a8d53e5197911db750","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"input":[{"role":"system","content":[{"type":"input_text","text":"role
      #cc7bc1"}]},{"role":"system","content":[{"type":"input_text","text":"style #620eed"}]},{"role":"system","content":[{"type":"input_text","text":"format
      #7c7dd8"}]},{"role":"user","content":[{"type":"input_text","text":"question #68523d"}]}]}'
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
        data: {"type":"response.created","response":{"id":"resp_6c5769a8d53e5197911db750","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_6c5769a8d53e5197911db750","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_6c5769a8d53e5197911db750","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_bc5ad927934caf7dc37dfba8b6a8c1f4569afc05c37f7eac3d","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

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
      string: "{\"id\":\"resp_3a2ce808d1f1cf434b54a7cd\",\"object\":\"response\",\"created_at\":1767225600,\"status\":\"completed\",\"background\":false,\"completed_at\":1767225600,\"error\":null,\"incomplete_details\":null,\"instructions\":null,\"max_output_tokens\":null,\"max_tool_calls\":null,\"model\":\"gpt-4.1\",\"output\":[{\"id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}]}],\"parallel_tool_calls\":true,\"previous_response_id\":null,\"prompt_cache_key\":null,\"reasoning\":{\"effort\":null,\"summary\":null},\"safety_identifier\":null,\"service_tier\":\"default\",\"store\":true,\"temperature\":1.0,\"text\":{\"format\":{\"type\":\"text\"},\"verbosity\":\"medium\"},\"tool_choice\":\"auto\",\"tools\":[],\"top_logprobs\":0,\"top_p\":1.0,\"truncation\":\"disabled\",\"usage\":{\"input_tokens\":37,\"input_tokens_details\":{\"cached_tokens\":0,\"cache_write_tokens\":0},\"output_tokens\":19,\"output_tokens_details\":{\"reasoning_tokens\":0},\"total_tokens\":56},\"user\":null,\"metadata\":{}}"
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
      string: "event: response.created\ndata: {\"type\":\"response.created\",\"response\":{\"id\":\"resp_3a2ce808d1f1cf434b54a7cd\",\"object\":\"response\",\"created_at\":1767225600,\"status\":\"in_progress\",\"background\":false,\"completed_at\":null,\"error\":null,\"incomplete_details\":null,\"instructions\":null,\"max_output_tokens\":null,\"max_tool_calls\":null,\"model\":\"gpt-4.1\",\"output\":[],\"parallel_tool_calls\":true,\"previous_response_id\":null,\"prompt_cache_key\":null,\"reasoning\":{\"effort\":null,\"summary\":null},\"safety_identifier\":null,\"service_tier\":\"default\",\"store\":true,\"temperature\":1.0,\"text\":{\"format\":{\"type\":\"text\"},\"verbosity\":\"medium\"},\"tool_choice\":\"auto\",\"tools\":[],\"top_logprobs\":0,\"top_p\":1.0,\"truncation\":\"disabled\",\"usage\":null,\"user\":null,\"metadata\":{}},\"sequence_number\":0}\n\nevent:
        response.in_progress\ndata: {\"type\":\"response.in_progress\",\"response\":{\"id\":\"resp_3a2ce808d1f1cf434b54a7cd\",\"object\":\"response\",\"created_at\":1767225600,\"status\":\"in_progress\",\"background\":false,\"completed_at\":null,\"error\":null,\"incomplete_details\":null,\"instructions\":null,\"max_output_tokens\":null,\"max_tool_calls\":null,\"model\":\"gpt-4.1\",\"output\":[],\"parallel_tool_calls\":true,\"previous_response_id\":null,\"prompt_cache_key\":null,\"reasoning\":{\"effort\":null,\"summary\":null},\"safety_identifier\":null,\"service_tier\":\"default\",\"store\":true,\"temperature\":1.0,\"text\":{\"format\":{\"type\":\"text\"},\"verbosity\":\"medium\"},\"tool_choice\":\"auto\",\"tools\":[],\"top_logprobs\":0,\"top_p\":1.0,\"truncation\":\"disabled\",\"usage\":null,\"user\":null,\"metadata\":{}},\"sequence_number\":1}\n\nevent:
        response.output_item.added\ndata: {\"type\":\"response.output_item.added\",\"output_index\":0,\"item\":{\"id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"type\":\"message\",\"status\":\"in_progress\",\"role\":\"assistant\",\"content\":[]},\"sequence_number\":2}\n\nevent:
        response.content_part.added\ndata: {\"type\":\"response.content_part.added\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"part\":{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"\"},\"sequence_number\":3}\n\nevent:
        response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"delta\":\"answer
        #f4ff\",\"logprobs\":[],\"sequence_number\":4}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"delta\":\"13
        one\Ltwo\Pt\",\"logprobs\":[],\"sequence_number\":5}\n\nevent: response.output_text.delta\ndata:
        {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"delta\":\"hree\Nfour\\u000bfi\",\"logprobs\":[],\"sequence_number\":6}\n\nevent:
        response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"delta\":\"ve\\fsix\\u001cseven\",\"logprobs\":[],\"sequence_number\":7}\n\nevent:
        response.output_text.done\ndata: {\"type\":\"response.output_text.done\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\",\"logprobs\":[],\"sequence_number\":8}\n\nevent:
        response.content_part.done\ndata: {\"type\":\"response.content_part.done\",\"item_id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"output_index\":0,\"content_index\":0,\"part\":{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"},\"sequence_number\":9}\n\nevent:
        response.output_item.done\ndata: {\"type\":\"response.output_item.done\",\"output_index\":0,\"item\":{\"id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}]},\"sequence_number\":10}\n\nevent:
        response.completed\ndata: {\"type\":\"response.completed\",\"response\":{\"id\":\"resp_3a2ce808d1f1cf434b54a7cd\",\"object\":\"response\",\"created_at\":1767225600,\"status\":\"completed\",\"background\":false,\"completed_at\":1767225600,\"error\":null,\"incomplete_details\":null,\"instructions\":null,\"max_output_tokens\":null,\"max_tool_calls\":null,\"model\":\"gpt-4.1\",\"output\":[{\"id\":\"msg_5585822023721ccb96d036450c471d2904fe368420d3b11abc\",\"type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}]}],\"parallel_tool_calls\":true,\"previous_response_id\":null,\"prompt_cache_key\":null,\"reasoning\":{\"effort\":null,\"summary\":null},\"safety_identifier\":null,\"service_tier\":\"default\",\"store\":true,\"temperature\":1.0,\"text\":{\"format\":{\"type\":\"text\"},\"verbosity\":\"medium\"},\"tool_choice\":\"auto\",\"tools\":[],\"top_logprobs\":0,\"top_p\":1.0,\"truncation\":\"disabled\",\"usage\":{\"input_tokens\":37,\"input_tokens_details\":{\"cached_tokens\":0,\"cache_write_tokens\":0},\"output_tokens\":19,\"output_tokens_details\":{\"reasoning_tokens\":0},\"total_tokens\":56},\"user\":null,\"metadata\":{}},\"sequence_number\":11}\n\n"
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"},{"type":"input_image","image_url":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg==","detail":"auto"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"resp_7a36e5af441b1ec3042efe93","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer
        #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}}'
- request:
    method: POST
    uri: https://openai.com/v1/responses
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4.1","stream":true,"store":false,"input":[{"role":"user","content":[{"type":"input_text","text":"question
      #68523d"},{"type":"input_image","image_url":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg==","detail":"auto"}]}]}'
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
        data: {"type":"response.created","response":{"id":"resp_7a36e5af441b1ec3042efe93","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":0}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_7a36e5af441b1ec3042efe93","object":"response","created_at":1767225600,"status":"in_progress","background":false,"completed_at":null,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":null,"user":null,"metadata":{}},"sequence_number":1}

        event: response.output_item.added
        data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":""},"sequence_number":3}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"delta":"answer #f4ff","logprobs":[],"sequence_number":4}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"delta":"13 in enough","logprobs":[],"sequence_number":5}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"delta":" words to ta","logprobs":[],"sequence_number":6}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"delta":"ke several d","logprobs":[],"sequence_number":7}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"delta":"eltas","logprobs":[],"sequence_number":8}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"text":"answer #f4ff13 in enough words to take several deltas","logprobs":[],"sequence_number":9}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","output_index":0,"content_index":0,"part":{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"},"sequence_number":10}

        event: response.output_item.done
        data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]},"sequence_number":11}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_7a36e5af441b1ec3042efe93","object":"response","created_at":1767225600,"status":"completed","background":false,"completed_at":1767225600,"error":null,"incomplete_details":null,"instructions":null,"max_output_tokens":null,"max_tool_calls":null,"model":"gpt-4.1","output":[{"id":"msg_d7149f0dc3a5569d1113761b4da416a7d315a656a02d1cfe4a","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"answer #f4ff13 in enough words to take several deltas"}]}],"parallel_tool_calls":true,"previous_response_id":null,"prompt_cache_key":null,"reasoning":{"effort":null,"summary":null},"safety_identifier":null,"service_tier":"default","store":true,"temperature":1.0,"text":{"format":{"type":"text"},"verbosity":"medium"},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1.0,"truncation":"disabled","usage":{"input_tokens":37,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":19,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":56},"user":null,"metadata":{}},"sequence_number":12}

