"""The five tools, through the MCP SDK's client and through langchain-core."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from mcp import Client, StdioServerParameters

from onefact import Reader
from onefact.integrations.langchain import langchain_tools
from onefact.integrations.mcp import mcp_server

JAWS_DIRECTOR = "https://www.wikidata.org/wiki/Q189505#P57"
REQUIRED = {
    "ask": ["question"],
    "check": ["claim"],
    "link": ["name"],
    "lookup": ["subject", "properties"],
    "describe": ["subject"],
}
# The tool, its arguments, its status, and something that the model must be shown.
CALLS = [
    ("ask", {"question": "Who directed Jaws?"}, "answered", JAWS_DIRECTOR),
    ("ask", {"question": "What is the capital of Georgia?"}, "declined", '"id":"Q1428"'),
    ("ask", {"question": ""}, "declined", "no words"),
    ("check", {"claim": "Who directed Jaws?", "answer": "George Lucas"}, "checked", JAWS_DIRECTOR),
    ("check", {"claim": "Paris is in France. Lima is in Peru.", "answer": ""}, "checked", '"parts"'),
    ("check", {"claim": "When was Douglas Adams born?", "answer": 1952}, "checked", '"supported"'),
    ("link", {"name": "Georgia"}, "linked", '"id":"Q230"'),
    ("link", {"name": 1984}, "linked", "Nineteen Eighty-Four"),
    ("link", {"name": "1e999"}, "unlinked", "unlinked"),
    ("lookup", {"subject": "Jaws", "properties": ["director", "P19"]}, "answered", JAWS_DIRECTOR),
    ("lookup", {"subject": 1984, "properties": "author"}, "answered", "Orwell"),
    ("lookup", {"subject": "Jaws", "properties": ["cast member"]}, "answered", '"closed":false'),
    ("lookup", {"subject": "Jaws", "properties": ["directr"]}, "declined", '"id":"P57"'),
    ("lookup", {"subject": "Jaws", "properties": []}, "error", "needs a property"),
    ("describe", {"subject": "Jaws"}, "described", JAWS_DIRECTOR),
    ("describe", {"subject": "Georgia"}, "declined", '"id":"Q230"'),
]
every_call = pytest.mark.parametrize(("name", "arguments", "status", "shown"), CALLS)
one_call_a_tool = pytest.mark.parametrize(
    ("name", "arguments"), {name: arguments for name, arguments, _, _ in reversed(CALLS)}.items()
)


def over_mcp(server, request, **options):
    async def connected():
        async with Client(server, **options) as client:
            return await request(client)

    return asyncio.run(connected())


def call_mcp(name, arguments):
    """The client checks each result against the tool's schema."""
    return over_mcp(mcp_server(Reader()), lambda client: client.call_tool(name, arguments))


def call_langchain(name, arguments):
    (tool,) = (tool for tool in langchain_tools(Reader()) if tool.name == name)
    call = {"type": "tool_call", "id": "1", "name": name, "args": arguments}
    message = tool.invoke(call)
    assert asyncio.run(tool.ainvoke(call)) == message
    return message


def test_mcp_lists_five_typed_and_read_only_tools():
    tools = over_mcp(mcp_server(Reader()), lambda client: client.list_tools()).tools
    assert {tool.name: tool.input_schema["required"] for tool in tools} == REQUIRED
    for tool in tools:
        assert tool.annotations.read_only_hint and "small sample" in tool.description
        assert all(argument["description"] for argument in tool.input_schema["properties"].values())
        assert tool.output_schema["required"] == ["status"]
        assert {"records", "candidates"} & tool.output_schema["properties"].keys()


def test_a_description_tells_what_this_reader_can_do(store):
    strict, full = (
        langchain_tools(Reader.open(store, policy=name))[0].description for name in ("strict", "full")
    )
    assert "yes/no" in full and "yes/no" not in strict
    assert "small sample" not in strict


@every_call
def test_mcp_gives_a_status_and_citations(name, arguments, status, shown):
    result = call_mcp(name, arguments)
    (text,) = (block.text for block in result.content)
    assert result.structured_content["status"] == json.loads(text)["status"] == status
    assert shown in text
    assert result.is_error == (status == "error")


@every_call
def test_langchain_gives_a_status_and_citations(name, arguments, status, shown):
    message = call_langchain(name, arguments)
    assert json.loads(message.content)["status"] == status
    assert shown in message.content
    assert message.status == ("error" if status == "error" else "success")


def test_a_program_gets_the_whole_result():
    arguments, whole = {"question": "Who directed Jaws?"}, Reader().ask("Who directed Jaws?").to_dict()
    assert call_mcp("ask", arguments).structured_content == call_langchain("ask", arguments).artifact == whole


def test_langchain_tools_can_be_bound_to_a_model():
    functions = [convert_to_openai_tool(tool)["function"] for tool in langchain_tools(Reader())]
    assert {one["name"]: one["parameters"]["required"] for one in functions} == REQUIRED


@one_call_a_tool
def test_an_outage_is_an_error_and_never_a_decline(outage, name, arguments):
    result, message = call_mcp(name, arguments), call_langchain(name, arguments)
    assert (result.is_error, message.status) == (True, "error")
    for reply in (result.structured_content, json.loads(message.content)):
        assert (reply["status"], reply["detail"], reply.get("verdict")) == ("error", "It is down.", None)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_command_serves_a_store_over_stdio_and_outlives_a_bad_call(store, mode):
    async def calls(client):
        bad = await client.call_tool("lookup", {"subject": "Veldavia"})
        return bad, await client.call_tool("ask", {"question": "Is Dunmarrow in Veldavia?"})

    arguments = ["-m", "onefact", "mcp", "--store", str(store), "--policy", "full"]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    bad, good = over_mcp(server, calls, mode=mode)
    assert bad.is_error and "properties" in bad.content[0].text
    assert (good.structured_content["answer"], good.structured_content["source"]) == ("yes", "store")


@pytest.mark.parametrize(
    ("package", "program", "extra", "status"),
    [
        ("mcp", "from onefact.cli import main; main(['mcp'])", "mcp", 2),
        ("langchain_core", "import onefact.integrations.langchain", "langchain", 1),
    ],
)
def test_a_missing_extra_is_named(package, program, extra, status):
    without = f"import sys; sys.modules[{package!r}] = None; {program}"
    done = subprocess.run([sys.executable, "-c", without], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "")
    assert done.stderr.endswith(f"pip install 'onefact[{extra}]'\n")
