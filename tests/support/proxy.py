"""An HTTP and SOCKS5 proxy on loopback. It notes where it is asked to go, and goes to one port of loopback at most."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from gridwire_local.stack.processes import HOST


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError, IndexError):
            first = self.request.recv(65536)
            if first[0] == 5:
                self._socks()
            else:
                self._http(first)

    def _socks(self):
        self.request.sendall(b"\5\0")
        asked = self.request.recv(512)
        host = asked[5:-2].decode() if asked[3] == 3 else ".".join(map(str, asked[4:-2]))
        self.server.asked.append(f"SOCKS {host}:{int.from_bytes(asked[-2:])}")
        self.request.sendall(bytes([5, 0 if self.server.only_port else 2, 0, 1, 0, 0, 0, 0, 0, 0]))
        self._relay()

    def _http(self, head):
        self.server.asked.append(head.decode())
        refusal = b'407 Sign in\r\nProxy-Authenticate: Basic realm="test"\r\nConnection: close\r\nContent-Length: 0'
        self.request.sendall(b"HTTP/1.1 " + (b"200 OK" if self.server.only_port else refusal) + b"\r\n\r\n")
        self._relay()

    def _relay(self):
        if self.server.only_port:
            with socket.create_connection((HOST, self.server.only_port)) as far:
                other = {far: self.request, self.request: far}
                while data := (source := select.select(list(other), [], [], 30)[0][0]).recv(65536):
                    other[source].sendall(data)


@contextmanager
def proxy(only_port=None):
    """Its address, and the requests that it has had. With no port it refuses them all."""
    with socketserver.ThreadingTCPServer((HOST, 0), _Handler) as server:
        server.asked, server.only_port, server.daemon_threads = [], only_port, True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"{HOST}:{server.server_address[1]}", server.asked
        finally:
            server.shutdown()
