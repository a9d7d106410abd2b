"""A real Oxigraph server on loopback."""

import shutil
import socket
import subprocess
import sysconfig
import time
from contextlib import contextmanager

OXIGRAPH = shutil.which("oxigraph", path=sysconfig.get_path("scripts")) or "oxigraph"


def load(folder, *turtle_files):
    command = [OXIGRAPH, "load", "--lenient", "--location", folder, "--file", *turtle_files]
    done = subprocess.run(command, capture_output=True, text=True)
    # Oxigraph reports a file that it could not load, and still exits with 0.
    if done.returncode or "Error" in done.stderr:
        raise RuntimeError(done.stderr)


def optimize(folder):
    subprocess.run([OXIGRAPH, "optimize", "--location", folder], check=True)


@contextmanager
def serving(folder):
    """Yields the address of the endpoint."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [OXIGRAPH, "serve-read-only", "--location", folder, "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            while not _listening(port):
                if server.poll() is not None:
                    raise RuntimeError(server.stderr.read())
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.kill()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
