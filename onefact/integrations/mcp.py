"""An MCP server of the five tools."""

import dataclasses
import inspect
from collections.abc import Callable
from functools import reduce
from importlib.metadata import version
from operator import or_
from typing import Annotated, Any, get_type_hints

from onefact.integrations.extras import needing
from onefact.reader import Reader, source_of

with needing("mcp"):
    from mcp.server.mcpserver import MCPServer
    from mcp.types import CallToolResult, TextContent, ToolAnnotations
    from pydantic import BaseModel, create_model

    from onefact.integrations.tools import INSTRUCTIONS, Tool, text_for_model, tools_of

__all__ = ["mcp_server"]


def mcp_server(reader: Reader) -> MCPServer:
    """A server whose `run()` serves over stdio. The caller closes the reader."""
    server = MCPServer("onefact", instructions=INSTRUCTIONS, version=version("onefact"), log_level="WARNING")
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=source_of(reader).info.kind == "live")
    for tool in tools_of(reader):
        server.add_tool(_handler(tool), tool.name, description=tool.description, annotations=hints)
    return server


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
