version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"system":[{"text":"rules #f292ea"},{"cachePoint":{"type":"default"}}],"messages":[{"role":"user","content":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"text":"answer #f4ff13 in enough
        words to take several deltas"}],"role":"assistant"}},"stopReason":"end_turn","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"system":[{"text":"rules #f292ea"},{"cachePoint":{"type":"default"}}],"messages":[{"role":"user","content":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALYAAABXD6rmigs6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBpbiBlbm91Z2gifSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0MEhbPAAAAtgAAAFcPquaK
        CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0
        aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVs
        dGEiOnsidGV4dCI6IiB3b3JkcyB0byB0YSJ9LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEiff9aRFcA
        AAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBl
        BwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0lu
        ZGV4IjowLCJkZWx0YSI6eyJ0ZXh0Ijoia2Ugc2V2ZXJhbCBkIn0sInAiOiJhYmNkZWZnaGlqa2xt
        bm9wcSJ9jPSVFgAAAK8AAABXYloTeQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpj
        b250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29u
        dGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQiOiJlbHRhcyJ9LCJwIjoiYWJjZGVmZ2hp
        amtsbW5vcHEifUjYnXAAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50QmxvY2tTdG9w
        DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsi
        Y29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3KsHRKAAAAjAAAAFEN
        WOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5kX3R1cm4iLCJwIjoi
        YWJjZGVmZ2hpamsifZeryz0AAADbAAAATgpj/bYLOmV2ZW50LXR5cGUHAAhtZXRhZGF0YQ06Y29u
        dGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7Im1ldHJp
        Y3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjM3LCJvdXRwdXRUb2tl
        bnMiOjE5LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6NTZ9LCJwIjoiYWJjZGVm
        Z2gifaUNrZo=
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"text":"answer #f4ff13 in enough
        words to take several deltas"}],"role":"assistant"}},"stopReason":"end_turn","usage":{"inputTokens":23,"outputTokens":47,"serverToolUsage":{},"totalTokens":1350,"cacheReadInputTokenCount":1280,"cacheReadInputTokens":1280,"cacheWriteInputTokenCount":0,"cacheWriteInputTokens":0}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALYAAABXD6rmigs6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBpbiBlbm91Z2gifSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0MEhbPAAAAtgAAAFcPquaK
        CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0
        aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVs
        dGEiOnsidGV4dCI6IiB3b3JkcyB0byB0YSJ9LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEiff9aRFcA
        AAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBl
        BwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0lu
        ZGV4IjowLCJkZWx0YSI6eyJ0ZXh0Ijoia2Ugc2V2ZXJhbCBkIn0sInAiOiJhYmNkZWZnaGlqa2xt
        bm9wcSJ9jPSVFgAAAK8AAABXYloTeQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpj
        b250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29u
        dGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQiOiJlbHRhcyJ9LCJwIjoiYWJjZGVmZ2hp
        amtsbW5vcHEifUjYnXAAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50QmxvY2tTdG9w
        DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsi
        Y29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3KsHRKAAAAjAAAAFEN
        WOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5kX3R1cm4iLCJwIjoi
        YWJjZGVmZ2hpamsifZeryz0AAAFRAAAATjpphiALOmV2ZW50LXR5cGUHAAhtZXRhZGF0YQ06Y29u
        dGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7Im1ldHJp
        Y3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjIzLCJvdXRwdXRUb2tl
        bnMiOjQ3LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6MTM1MCwiY2FjaGVSZWFk
        SW5wdXRUb2tlbkNvdW50IjoxMjgwLCJjYWNoZVJlYWRJbnB1dFRva2VucyI6MTI4MCwiY2FjaGVX
        cml0ZUlucHV0VG9rZW5Db3VudCI6MCwiY2FjaGVXcml0ZUlucHV0VG9rZW5zIjowfSwicCI6ImFi
        Y2RlZmdoIn3skH86
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"text":"answer #f4ff13 in enough
        words to take several deltas"}],"role":"assistant"}},"stopReason":"end_turn","usage":{"inputTokens":23,"outputTokens":47,"serverToolUsage":{},"totalTokens":3910,"cacheReadInputTokenCount":1280,"cacheReadInputTokens":1280,"cacheWriteInputTokenCount":2560,"cacheWriteInputTokens":2560,"cacheDetails":[{"inputTokens":2560,"ttl":"5m"}]}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALYAAABXD6rmigs6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBpbiBlbm91Z2gifSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0MEhbPAAAAtgAAAFcPquaK
        CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0
        aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVs
        dGEiOnsidGV4dCI6IiB3b3JkcyB0byB0YSJ9LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEiff9aRFcA
        AAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBl
        BwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0lu
        ZGV4IjowLCJkZWx0YSI6eyJ0ZXh0Ijoia2Ugc2V2ZXJhbCBkIn0sInAiOiJhYmNkZWZnaGlqa2xt
        bm9wcSJ9jPSVFgAAAK8AAABXYloTeQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpj
        b250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29u
        dGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQiOiJlbHRhcyJ9LCJwIjoiYWJjZGVmZ2hp
        amtsbW5vcHEifUjYnXAAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50QmxvY2tTdG9w
        DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsi
        Y29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3KsHRKAAAAjAAAAFEN
        WOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5kX3R1cm4iLCJwIjoi
        YWJjZGVmZ2hpamsifZeryz0AAAGIAAAATr6MmwgLOmV2ZW50LXR5cGUHAAhtZXRhZGF0YQ06Y29u
        dGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7Im1ldHJp
        Y3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjIzLCJvdXRwdXRUb2tl
        bnMiOjQ3LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6MzkxMCwiY2FjaGVSZWFk
        SW5wdXRUb2tlbkNvdW50IjoxMjgwLCJjYWNoZVJlYWRJbnB1dFRva2VucyI6MTI4MCwiY2FjaGVX
        cml0ZUlucHV0VG9rZW5Db3VudCI6MjU2MCwiY2FjaGVXcml0ZUlucHV0VG9rZW5zIjoyNTYwLCJj
        YWNoZURldGFpbHMiOlt7ImlucHV0VG9rZW5zIjoyNTYwLCJ0dGwiOiI1bSJ9XX0sInAiOiJhYmNk
        ZWZnaCJ9sQ8KvA==
