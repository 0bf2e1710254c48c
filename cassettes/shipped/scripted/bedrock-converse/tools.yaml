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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}},{"toolSpec":{"name":"search","description":"The
      search tool #38194d","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]}}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"toolUse":{"toolUseId":"tooluse_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
        a #5ec197"},"type":"tool_use"}},{"toolUse":{"toolUseId":"tooluse_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
        b #f9610c"},"type":"tool_use"}}],"role":"assistant"}},"stopReason":"tool_use","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"tooluse_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
      a #5ec197"}}},{"toolUse":{"toolUseId":"tooluse_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
      b #f9610c"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_e6020f81b3b043b9856ec6e2","content":[{"text":"result
      0 #335715"}]}},{"toolResult":{"toolUseId":"tooluse_fc48b6e262ab07165f1fa5c6","content":[{"text":"result
      1 #71d40c"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}},{"toolSpec":{"name":"search","description":"The
      search tool #38194d","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}},{"toolSpec":{"name":"search","description":"The
      search tool #38194d","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]}}'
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
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAD9AAAAVyCJj9ILOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tTdGFydA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJzdGFydCI6eyJ0b29sVXNlIjp7Im5hbWUi
        OiJsb29rdXAiLCJ0b29sVXNlSWQiOiJ0b29sdXNlX2U2MDIwZjgxYjNiMDQzYjk4NTZlYzZlMiIs
        InR5cGUiOiJ0b29sX3VzZSJ9fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0S7CDAAAAAxgAAAFf2
        eAZFCzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxp
        Y2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwi
        ZGVsdGEiOnsidG9vbFVzZSI6eyJpbnB1dCI6IntcInF1ZXJ5XCI6XCJxdSJ9fSwicCI6ImFiY2Rl
        ZmdoaWprbG1ub3BxIn2n9J1BAAAAwwAAAFc+mIk1CzpldmVudC10eXBlBwARY29udGVudEJsb2Nr
        RGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2
        ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVsdGEiOnsidG9vbFVzZSI6eyJpbnB1dCI6ImVy
        eSBhICM1ZWMxOSJ9fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn06WcqrAAAAuwAAAFf3OiI7Czpl
        dmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVsdGEi
        OnsidG9vbFVzZSI6eyJpbnB1dCI6IjdcIn0ifX0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9983B
        GwAAAJQAAABWw6yqeAs6ZXZlbnQtdHlwZQcAEGNvbnRlbnRCbG9ja1N0b3ANOmNvbnRlbnQtdHlw
        ZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJ
        bmRleCI6MCwicCI6ImFiY2RlZmdoaWprbG1ub3AifcqwdEoAAAD9AAAAVyCJj9ILOmV2ZW50LXR5
        cGUHABFjb250ZW50QmxvY2tTdGFydA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06
        bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjoxLCJzdGFydCI6eyJ0b29s
        VXNlIjp7Im5hbWUiOiJzZWFyY2giLCJ0b29sVXNlSWQiOiJ0b29sdXNlX2ZjNDhiNmUyNjJhYjA3
        MTY1ZjFmYTVjNiIsInR5cGUiOiJ0b29sX3VzZSJ9fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn2+
        JrTRAAAAxgAAAFf2eAZFCzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQt
        dHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50Qmxv
        Y2tJbmRleCI6MSwiZGVsdGEiOnsidG9vbFVzZSI6eyJpbnB1dCI6IntcInF1ZXJ5XCI6XCJxdSJ9
        fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn1Au3waAAAAwwAAAFc+mIk1CzpldmVudC10eXBlBwAR
        Y29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3Nh
        Z2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MSwiZGVsdGEiOnsidG9vbFVzZSI6
        eyJpbnB1dCI6ImVyeSBiICNmOTYxMCJ9fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn009caiAAAA
        uwAAAFf3OiI7CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcA
        EGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRl
        eCI6MSwiZGVsdGEiOnsidG9vbFVzZSI6eyJpbnB1dCI6ImNcIn0ifX0sInAiOiJhYmNkZWZnaGlq
        a2xtbm9wcSJ9vshkoAAAAJQAAABWw6yqeAs6ZXZlbnQtdHlwZQcAEGNvbnRlbnRCbG9ja1N0b3AN
        OmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJj
        b250ZW50QmxvY2tJbmRleCI6MSwicCI6ImFiY2RlZmdoaWprbG1ub3AifW875EQAAACMAAAAUQ1Y
        45gLOmV2ZW50LXR5cGUHAAttZXNzYWdlU3RvcA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24v
        anNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7InN0b3BSZWFzb24iOiJ0b29sX3VzZSIsInAiOiJh
        YmNkZWZnaGlqayJ9pGZnrQAAANsAAABOCmP9tgs6ZXZlbnQtdHlwZQcACG1ldGFkYXRhDTpjb250
        ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsibWV0cmlj
        cyI6eyJsYXRlbmN5TXMiOjB9LCJ1c2FnZSI6eyJpbnB1dFRva2VucyI6MzcsIm91dHB1dFRva2Vu
        cyI6MTksInNlcnZlclRvb2xVc2FnZSI6e30sInRvdGFsVG9rZW5zIjo1Nn0sInAiOiJhYmNkZWZn
        aCJ9pQ2tmg==
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"tooluse_e6020f81b3b043b9856ec6e2","name":"lookup","input":{"query":"query
      a #5ec197"}}},{"toolUse":{"toolUseId":"tooluse_fc48b6e262ab07165f1fa5c6","name":"search","input":{"query":"query
      b #f9610c"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_e6020f81b3b043b9856ec6e2","content":[{"text":"result
      0 #335715"}]}},{"toolResult":{"toolUseId":"tooluse_fc48b6e262ab07165f1fa5c6","content":[{"text":"result
      1 #71d40c"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}},{"toolSpec":{"name":"search","description":"The
      search tool #38194d","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"now","description":"The
      now tool #498a36","inputSchema":{"json":{"type":"object","properties":{}}}}}]}}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"toolUse":{"toolUseId":"tooluse_b41e61e769fb15039ce2f023","name":"now","input":{},"type":"tool_use"}}],"role":"assistant"}},"stopReason":"tool_use","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"tooluse_b41e61e769fb15039ce2f023","name":"now","input":{}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_b41e61e769fb15039ce2f023","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"now","description":"The now tool #498a36","inputSchema":{"json":{"type":"object","properties":{}}}}}]}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"now","description":"The
      now tool #498a36","inputSchema":{"json":{"type":"object","properties":{}}}}}]}}'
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
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAD6AAAAV5KpU8ILOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tTdGFydA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJzdGFydCI6eyJ0b29sVXNlIjp7Im5hbWUi
        OiJub3ciLCJ0b29sVXNlSWQiOiJ0b29sdXNlX2I0MWU2MWU3NjlmYjE1MDM5Y2UyZjAyMyIsInR5
        cGUiOiJ0b29sX3VzZSJ9fSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn1GXT+YAAAAlAAAAFbDrKp4
        CzpldmVudC10eXBlBwAQY29udGVudEJsb2NrU3RvcA06Y29udGVudC10eXBlBwAQYXBwbGljYXRp
        b24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJwIjoi
        YWJjZGVmZ2hpamtsbW5vcCJ9yrB0SgAAAIwAAABRDVjjmAs6ZXZlbnQtdHlwZQcAC21lc3NhZ2VT
        dG9wDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVu
        dHsic3RvcFJlYXNvbiI6InRvb2xfdXNlIiwicCI6ImFiY2RlZmdoaWprIn2kZmetAAAA2wAAAE4K
        Y/22CzpldmVudC10eXBlBwAIbWV0YWRhdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pz
        b24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJtZXRyaWNzIjp7ImxhdGVuY3lNcyI6MH0sInVzYWdl
        Ijp7ImlucHV0VG9rZW5zIjozNywib3V0cHV0VG9rZW5zIjoxOSwic2VydmVyVG9vbFVzYWdlIjp7
        fSwidG90YWxUb2tlbnMiOjU2fSwicCI6ImFiY2RlZmdoIn2lDa2a
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"toolUse":{"toolUseId":"tooluse_b41e61e769fb15039ce2f023","name":"now","input":{}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_b41e61e769fb15039ce2f023","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"now","description":"The now tool #498a36","inputSchema":{"json":{"type":"object","properties":{}}}}}]}}'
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
