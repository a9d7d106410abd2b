"""The tools, through the MCP SDK's client and through langchain-core."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time

import httpx2
import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from mcp import Client, StdioServerParameters

from onefact import InputError, Reader
from onefact.integrations.langchain import langchain_tools
from onefact.integrations.mcp import mcp_server, serve_http

JAWS_DIRECTOR = "https://www.wikidata.org/wiki/Q189505#P57"
REQUIRED = {
    "ask": ["question"],
    "check": ["claim"],
    "review": ["text"],
    "link": ["name"],
    "lookup": ["subject", "properties"],
    "describe": ["subject"],
}
# The tool, its arguments, its status, and something that the model must be shown.
CALLS = [
    ("ask", {"question": "Who directed Jaws?"}, "answered", JAWS_DIRECTOR),
    ("ask", {"question": "What is the capital of Georgia?"}, "declined", '"id":"Q1428"'),
    ("ask", {"question": "Where was he born?", "history": ["Who directed Jaws?"]}, "answered", "Cincinnati"),
    (
        "ask",
        {"question": "Where was he born?", "history": '["Who directed Jaws?"]'},
        "answered",
        "Cincinnati",
    ),
    ("ask", {"question": "Who directed Jaws?", "history": ""}, "answered", JAWS_DIRECTOR),
    ("review", {"text": "Jaws was directed by George Lucas."}, "reviewed", '"correction":"Steven Spielberg"'),
    ("review", {"text": "All is well."}, "reviewed", "may be true or false"),
    ("review", {"text": "word " * 200_001}, "error", "in parts"),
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
    ("describe", {"subject": "Jaws"}, "described", '"director":"Steven Spielberg"'),
    ("describe", {"subject": "Georgia"}, "declined", '"id":"Q230"'),
]
every_call = pytest.mark.parametrize(("name", "arguments", "status", "shown"), CALLS, ids=range(len(CALLS)))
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


def test_mcp_lists_typed_and_read_only_tools():
    tools = over_mcp(mcp_server(Reader()), lambda client: client.list_tools()).tools
    assert {tool.name: tool.input_schema["required"] for tool in tools} == REQUIRED
    for tool in tools:
        assert tool.annotations.read_only_hint and "small sample" in tool.description
        assert all(argument["description"] for argument in tool.input_schema["properties"].values())
        assert tool.output_schema["required"] == ["status"]
        assert {"records", "candidates", "claims"} & tool.output_schema["properties"].keys()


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
    "question", ["When was Douglas Adams born?", "Is Lima in Peru?", "Who directed Zzyzx Road Nine?"]
)
def test_a_decline_says_what_to_do_next_and_names_no_setting(question):
    result = call_mcp("ask", {"question": question})
    assert "tool" in json.loads(result.content[0].text)["next"]
    assert not any(word in str(result) for word in ("policy", "--", "Reader.", "onefact store"))


@pytest.mark.parametrize("subject", ["Germany", "Albert Einstein", "Paris", "United States", "Q42"])
def test_a_description_fits_in_three_kilobytes(subject):
    text = call_langchain("describe", {"subject": subject}).content
    assert len(text.encode()) < 3000 and json.loads(text)["statements"]


def test_a_long_review_is_cut_and_says_so():
    reply = json.loads(call_langchain("review", {"text": "Lima is the capital of Peru. " * 100}).content)
    assert (len(reply["supported"]), reply["more_supported"]) == (30, 70)


@pytest.mark.parametrize("name", REQUIRED)
def test_a_huge_argument_is_not_echoed(name):
    arguments = dict.fromkeys(REQUIRED[name], "word " * 800_000)
    assert len(str(call_mcp(name, arguments))) + len(str(call_langchain(name, arguments))) < 5000


@pytest.mark.parametrize("name", ["ask", "check", "review", "link", "describe"])
def test_langchain_takes_a_bare_string(name):
    (tool,) = (tool for tool in langchain_tools(Reader()) if tool.name == name)
    assert tool.invoke("Jaws") == tool.invoke({REQUIRED[name][0]: "Jaws"})


@pytest.mark.parametrize("arguments", [{}, {"subject": "Jaws", "properties": "[director"}, {"subject": {}}])
def test_langchain_tells_the_model_of_bad_arguments(arguments):
    message = call_langchain("lookup", arguments)
    assert message.status == "error" and "properties: " in message.content


@pytest.fixture(scope="module")
def http_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "onefact", "mcp", "--http", str(port)]) as server:
        while server.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/mcp"
        server.terminate()


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_client_holds_a_conversation_and_reviews_a_paragraph(transport, request):
    questions = ["Who directed Jaws?", "Where was he born?", "Which country is that city in?"]

    async def calls(client):
        turns = [{"question": one, "history": questions[:at]} for at, one in enumerate(questions)]
        answers = [(await client.call_tool("ask", turn)).structured_content["answer"] for turn in turns]
        return answers, await client.call_tool("review", {"text": "Peru is a country. Its capital is Quito."})

    stdio = StdioServerParameters(command=sys.executable, args=["-m", "onefact", "mcp"], env=dict(os.environ))
    answers, review = over_mcp(
        stdio if transport == "stdio" else request.getfixturevalue("http_server"), calls
    )
    assert answers == ["Steven Spielberg", "Cincinnati", "United States of America"]
    assert json.loads(review.content[0].text)["contradicted"][0]["correction"] == "Lima"


def test_the_http_server_refuses_other_origins(http_server):
    refused = [
        httpx2.post(http_server, json={}, headers=headers, trust_env=False).status_code
        for headers in ({"Origin": "http://other.example"}, {"Host": "other.example"})
    ]
    assert refused == [403, 421]


@pytest.mark.parametrize("address", ["localhost", "99999", "http://localhost:80", "taken"])
def test_a_bad_address_is_named(address, http_server):
    address = http_server.split("/")[2] if address == "taken" else address
    with pytest.raises(InputError, match="Give"):
        serve_http(mcp_server(Reader()), address)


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
