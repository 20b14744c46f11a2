"""A local server that speaks OpenAI's, Anthropic's and Ollama's chat protocols, and says what a script tells it to."""

import json
from http.server import BaseHTTPRequestHandler

from support.servers import LocalHttpServer


class LlmServer(LocalHttpServer):
    """Each step of `script` answers one request, and the last answers all the rest.

    A step is text, an HTTP status, TIMEOUT, a list of (tool, arguments), or a function of the request that gives one.
    """

    TIMEOUT = object()

    def __init__(self, *script):
        super().__init__(_Handler)
        self.script = list(script)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(200, {})

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "chat" not in self.path and "messages" not in self.path:
            self.server.requests.append(self.path)
            return self._send(200, {})
        request, script = json.loads(body), self.server.script
        self.server.requests.append(request)
        step = script.pop(0) if len(script) > 1 else script[0]
        step = step(request) if callable(step) else step
        if step is LlmServer.TIMEOUT:
            self.server.stopping.wait(30)
        elif isinstance(step, int):  # real providers repeat the key in such an error
            self._send(step, {"error": {"message": f"Refused: {self.headers.get('Authorization')}"}})
        else:
            self._send(200, self._reply(step))

    def _reply(self, step):
        message = {"role": "assistant", "content": step if isinstance(step, str) else None}
        if self.path.endswith("/api/chat"):
            return {"model": "scripted", "message": message, "done": True, "done_reason": "stop"}
        if self.path.endswith("/messages"):
            usage = {"input_tokens": 1, "output_tokens": 1}
            content = [{"type": "text", "text": step}]
            return message | {"id": "1", "type": "message", "model": "scripted", "content": content, "usage": usage}
        if not isinstance(step, str):
            message["tool_calls"] = [
                {"id": f"call{at}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
                for at, (name, arguments) in enumerate(step)
            ]
        return {"id": "1", "model": "scripted", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    def _send(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)
