"""Real SPARQL engines on loopback. Each loads Turtle files into a folder, and yields its address."""

import shutil
import socket
import subprocess
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

OXIGRAPH = shutil.which("oxigraph", path=sysconfig.get_path("scripts")) or "oxigraph"
VIRTUOSO = shutil.which("virtuoso-t")

_VIRTUOSO_SETTINGS = """
[Database]
DatabaseFile = graph.db
[TempDatabase]
DatabaseFile = temp.db
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = {folders}
NumberOfBuffers = {buffers}
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 10
[SPARQL]
ResultSetMaxRows = {most_rows}
"""


@contextmanager
def oxigraph(folder, *files):
    if files:
        command = [OXIGRAPH, "load", "--lenient", "--location", folder, "--file", *files]
        done = subprocess.run(command, capture_output=True, text=True)
        # Oxigraph reports a file that it could not load, and still exits with 0.
        if done.returncode or "Error" in done.stderr:
            raise RuntimeError(done.stderr)
        subprocess.run([OXIGRAPH, "optimize", "--location", folder], check=True)
    port = _free_port()
    with _running([OXIGRAPH, "serve-read-only", "--location", folder, "--bind", f"127.0.0.1:{port}"], port):
        yield f"http://127.0.0.1:{port}/query"


@contextmanager
def virtuoso(folder, *files, most_rows=1_000_000, buffers=20_000):
    sql, http, files = _free_port(), _free_port(), [Path(file).resolve() for file in files]
    folders = ", ".join(str(file.parent) for file in files)
    folder.mkdir(exist_ok=True)
    (folder / "virtuoso.ini").write_text(
        _VIRTUOSO_SETTINGS.format(sql=sql, http=http, folders=folders, most_rows=most_rows, buffers=buffers)
    )
    with _running([VIRTUOSO, "+foreground"], http, cwd=folder):
        for file in files:
            load = f"log_enable(2); DB.DBA.TTLP_MT(file_open('{file}'), '', 'urn:facts', 255); checkpoint;"
            # A new database has Virtuoso's published first account.
            command = ["isql-vt", f"127.0.0.1:{sql}", "dba", "dba", f"exec={load}"]
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode or "*** Error" in done.stderr:
                raise RuntimeError(done.stderr)
        yield f"http://127.0.0.1:{http}/sparql"


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def _running(command, port, **options):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as server:
        try:
            while not _listening(port):
                if server.poll() is not None:
                    raise RuntimeError(server.stderr.read())
                time.sleep(0.02)
            yield
        finally:
            server.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
