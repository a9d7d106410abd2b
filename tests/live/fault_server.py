"""A server on loopback that passes queries to a real endpoint, or fails as the public ones do."""

import gzip
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import parse_qs
from urllib.request import Request, urlopen

RESULTS = "application/sparql-results+json"
JAVA_TRACE = (
    b"\nSPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException\n\tat java.util.Future.get"
)
OUT_OF_MEMORY = b"\njava.lang.RuntimeException: com.bigdata.rwstore.sector.MemoryManagerOutOfMemory"


def reply(status, body=b"", **headers):
    """A fault. `body` may be a function of the right one."""

    def send(handler):
        content = body(handler.right_body()) if callable(body) else body
        handler.send_response(status)
        for name, value in ({"Content_Length": len(content)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return send


def changed(change):
    """A well-formed result whose rows are `change(rows)`."""

    def body(right):
        result = json.loads(right)
        result["results"]["bindings"] = change(result["results"]["bindings"])
        return json.dumps(result).encode()

    return reply(200, body)


def stall(handler):
    handler.server.closing.wait()


def trickle(handler):
    """Never silent for long enough to trip a socket's timeout."""
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.005):
        handler.wfile.write(b"z")


def half(body):
    return body[: len(body) // 2]


healthy = reply(200, lambda body: gzip.compress(body, 1), Content_Type=RESULTS, Content_Encoding="gzip")

TRANSIENT = {
    "429 with Retry-After": reply(429, b"Too Many Requests", Retry_After=7),
    "429 without Retry-After": reply(429, b"Too Many Requests"),
    "rate limit in plain text under 200": reply(200, b"Rate limit exceeded. Slow down."),
    "500": reply(500, b"Internal Server Error"),
    "502": reply(502, b"<html><h1>Bad Gateway</h1></html>"),
    "503": reply(503, b"Service Unavailable"),
    "JSON that is no result": reply(200, b'{"error": "try later"}'),
    "empty reply": reply(200),
    "connection dropped at once": lambda handler: None,
}
TIMEOUTS = {
    "cut-off JSON": reply(200, half),
    "cut-off gzip": reply(200, lambda body: half(gzip.compress(body))),
    "connection dropped midway": reply(200, half, Content_Length=10**6),
    "connection dropped in a chunk": reply(200, b"ff\r\n{", Transfer_Encoding="chunked"),
    "Virtuoso's rows so far": reply(200, lambda body: body, X_SQL_State="S1TAT"),
    "Virtuoso out of memory": reply(
        500, b"Virtuoso 42000 Error SQ200: The memory pool size reached the limit"
    ),
    "Blazegraph timeout under 200": reply(200, lambda body: half(body) + JAVA_TRACE),
    "Blazegraph timeout under 500": reply(500, JAVA_TRACE),
    "successor's timeout": reply(504, b'{"errorType": "timeout"}'),
    "QLever timeout": reply(429, b'{"status": "ERROR", "exception": "Operation timed out"}'),
    "Blazegraph out of memory under 200": reply(200, lambda body: half(body) + OUT_OF_MEMORY),
    "Blazegraph out of memory under 500": reply(500, OUT_OF_MEMORY),
    "QLever out of memory": reply(
        500, b'{"exception": "Tried to allocate 4 GB, but only 1 GB were available"}'
    ),
    "QLever stopped in mid-reply": reply(200, lambda body: half(body) + b"\n !!!!>># An error has occurred"),
}
STALLS = {"stalled reply": stall, "trickling reply": trickle}
FINAL = {
    "400": reply(400, b"Bad query"),
    "401": reply(401),
    "403": reply(403, b"You have been banned"),
    "404": reply(404),
    "414": reply(414),
    "redirect": reply(301, Location="/elsewhere"),
    "HTML under 200": reply(200, b"<!DOCTYPE html><title>Sign in</title>", Content_Type="text/html"),
    "plain text under 200": reply(200, b"Please set a user-agent and respect our robot policy."),
}
FAULTS = TRANSIENT | TIMEOUTS | STALLS | FINAL


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.form = self.rfile.read(int(self.headers["Content-Length"]))
        self.query = parse_qs(self.form.decode())["query"][0]
        self.server.received.append(self)
        with suppress(ConnectionError):
            try:
                (self.server.script.pop(0) if self.server.script else self.server.then)(self)
            except HTTPError as error:
                reply(error.code, error.read())(self)

    def right_body(self):
        with urlopen(Request(self.server.upstream, self.form, {"Accept": RESULTS}), timeout=70) as response:
            return response.read()

    def log_message(self, *message):
        pass


class FaultServer(ThreadingHTTPServer):
    """Each request takes the next behaviour of `script`, and after those `then`."""

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = upstream
        self.address = f"http://127.0.0.1:{self.server_port}/sparql"
        self.script, self.then, self.received = [], healthy, []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
