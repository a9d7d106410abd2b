"""The tools for a LangChain agent."""

from functools import wraps
from typing import Any

from onefact.integrations.extras import needing
from onefact.integrations.replies import text_for_model
from onefact.reader import Reader

with needing("langchain"):
    from langchain_core.tools import BaseTool, StructuredTool, ToolException

    from onefact.integrations.tools import Tool, tools_of

__all__ = ["langchain_tools"]


def langchain_tools(reader: Reader) -> list[BaseTool]:
    """`ask`, `check`, `review`, `link`, `lookup` and `describe`.

    The model reads each result as JSON with its citations, and the message's `artifact` is the whole result.
    """
    return list(map(_adapted, tools_of(reader)))


def _adapted(tool: Tool) -> BaseTool:
    @wraps(tool.call)
    def run(*bare: str, **arguments: Any) -> tuple[str, dict[str, Any]]:
        result = tool.call(*bare, **arguments)
        if result["status"] == "error":
            raise ToolException(text_for_model(result))
        return text_for_model(result), result

    return StructuredTool.from_function(
        run,
        name=tool.name,
        description=tool.description,
        response_format="content_and_artifact",
        handle_tool_error=True,
        handle_validation_error=_bad_arguments,
    )


def _bad_arguments(error: Any) -> str:
    faults = (f"{one['loc'][0]}: {one['msg']}." for one in error.errors()[:5])
    return text_for_model({"status": "error", "detail": " ".join([*faults, "Correct that and call again."])})
