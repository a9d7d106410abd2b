"""The five tools for a LangChain agent."""

from functools import wraps
from typing import Any

from onefact.integrations.extras import needing
from onefact.reader import Reader

with needing("langchain"):
    from langchain_core.tools import BaseTool, StructuredTool, ToolException

    from onefact.integrations.tools import Tool, text_for_model, tools_of

__all__ = ["langchain_tools"]


def langchain_tools(reader: Reader) -> list[BaseTool]:
    """`ask`, `check`, `link`, `lookup` and `describe`.

    The model reads each result as JSON with its citations, and the message's `artifact` is the whole result.
    """
    return list(map(_adapted, tools_of(reader)))


def _adapted(tool: Tool) -> BaseTool:
    @wraps(tool.call)
    def run(**arguments: Any) -> tuple[str, dict[str, Any]]:
        result = tool.call(**arguments)
        if result["status"] == "error":
            raise ToolException(text_for_model(result))
        return text_for_model(result), result

    return StructuredTool.from_function(
        run,
        name=tool.name,
        description=tool.description,
        response_format="content_and_artifact",
        handle_tool_error=True,
    )
