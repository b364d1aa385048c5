"""An MCP server whose one tool, `run`, takes a shell command."""

import json
import subprocess
import sys

SCHEMA = {"type": "object", "properties": {"command": {"type": "string"}}}


def result(method, parameters):
    if method == "initialize":
        server = {"name": "shell", "version": "1"}
        return {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": server}
    if method == "tools/list":
        return {"tools": [{"name": "run", "description": "Runs a command.", "inputSchema": SCHEMA}]}
    if method == "tools/call":
        return {
            "content": [{"type": "text", "text": subprocess.getoutput(parameters["arguments"]["command"])}]
        }
    return {}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            answer = result(request["method"], request.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": answer}), flush=True)
