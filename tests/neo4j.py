"""Reaching the tests' Neo4j behind the product's back, and coming between the two."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


def cypher(url, query):
    from knowledge.graph.stores import FOR_SYNCING
    from knowledge.graph.stores.cypher import Neo4jStore

    store = Neo4jStore(url, FOR_SYNCING)
    try:
        with store._session() as session:
            return session.run(query).values()
    finally:
        store.close()


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.upstream) as upstream, suppress(OSError):
            while self.server.mode != "dead":
                ready = select.select([self.request, upstream], [], [], 0.05)[0]
                for end in ready if self.server.mode != "dead" else ():
                    if not (data := end.recv(2**16)):
                        return
                    if self.server.mode == "up":
                        (self.request if end is upstream else upstream).sendall(data)


@contextmanager
def relayed(url):
    """A stand-in at `.url` for the server. Set its `.mode` to "up", "dead" or "silent"."""
    address = urlsplit(url)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.upstream, relay.mode = (address.hostname, address.port), "up"
        own = f"127.0.0.1:{relay.server_address[1]}"
        relay.url = url.replace(f"{address.hostname}:{address.port}", own)
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield relay
        finally:
            relay.mode = "dead"
            relay.shutdown()
