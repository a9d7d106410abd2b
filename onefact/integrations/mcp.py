"""An MCP server of the tools."""

import dataclasses
import inspect
import re
import socket
import sys
from collections.abc import Callable
from functools import reduce
from importlib.metadata import version
from operator import or_
from typing import Annotated, Any, get_type_hints

from onefact.integrations.extras import needing
from onefact.integrations.replies import text_for_model
from onefact.reader import Reader, source_of
from onefact.support.errors import InputError

with needing("mcp"):
    from mcp.server.mcpserver import MCPServer
    from mcp.server.transport_security import TransportSecuritySettings
    from mcp.types import CallToolResult, TextContent, ToolAnnotations
    from pydantic import BaseModel, create_model

    from onefact.integrations.tools import INSTRUCTIONS, Tool, tools_of

__all__ = ["mcp_server"]

_ADDRESS = re.compile(r"(?:(?P<host>\[[^]]+]|[^:/]*):)?(?P<port>\d{1,5})")
_LOOPBACK, _EVERYWHERE = ("127.0.0.1", "localhost", "[::1]"), ("0.0.0.0", "[::]")


def mcp_server(reader: Reader) -> MCPServer:
    """A server whose `run()` serves over stdio. The caller closes the reader."""
    server = MCPServer("onefact", instructions=INSTRUCTIONS, version=version("onefact"), log_level="WARNING")
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=source_of(reader).info.kind == "live")
    for tool in tools_of(reader):
        server.add_tool(_handler(tool), tool.name, description=tool.description, annotations=hints)
    return server


def serve_http(server: MCPServer, address: str) -> None:
    """Serve at HOST:PORT, refusing what a web page of another origin sends."""
    if not (parts := _ADDRESS.fullmatch(address.strip())) or not 0 < int(parts["port"]) < 2**16:
        raise InputError(f"{address!r} is no address. Give HOST:PORT, such as 127.0.0.1:8000, or a port.")
    host, port = parts["host"] or _LOOPBACK[0], int(parts["port"])
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        # The server would exit with a log line and no cure.
        socket.create_server((host.strip("[]"), port), family=family).close()
    except OSError as error:
        raise InputError(f"Cannot listen at {host}:{port}: {error.strerror}. Give another address.") from None
    names = _LOOPBACK if host in _LOOPBACK + _EVERYWHERE else (host,)
    # Left to itself, the SDK protects loopback alone.
    protection = TransportSecuritySettings(
        allowed_hosts=[f"{name}{ending}" for name in names for ending in (":*", "")],
        allowed_origins=[f"http://{name}:*" for name in names],
        validate_host=host not in _EVERYWHERE,
    )
    print(f"Serving at http://{host}:{port}/mcp", file=sys.stderr)
    server.run("streamable-http", host=host.strip("[]"), port=port, transport_security=protection)


def _handler(tool: Tool) -> Callable[..., CallToolResult]:
    def handle(**arguments: Any) -> CallToolResult:
        result = tool.call(**arguments)
        text = TextContent(type="text", text=text_for_model(result))
        return CallToolResult(content=[text], structured_content=result, is_error=result["status"] == "error")

    returned = Annotated[CallToolResult, _result_model(tool)]
    vars(handle)["__signature__"] = inspect.signature(tool.call).replace(return_annotation=returned)
    handle.__name__ = tool.name
    return handle


def _result_model(tool: Tool) -> type[BaseModel]:
    """One object with the fields of all the tool's results. The SDK would nest a union under another key."""
    hints = [get_type_hints(result) for result in tool.results]
    fields: dict[str, Any] = {
        field.name: (own[field.name] | None, None)
        for result, own in zip(tool.results, hints, strict=True)
        for field in dataclasses.fields(result)
    }
    fields["status"] = reduce(or_, (own["status"] for own in hints))
    return create_model(f"{tool.name.title()}Result", **fields)
