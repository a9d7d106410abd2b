"""A stand-in for Wikidata's entity API and for QRank, on loopback."""

import gzip
import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.live.fault_server import reply

healthy = reply(200, lambda body: gzip.compress(body, 1), Content_Encoding="gzip")


def error(code, **headers):
    return reply(200, json.dumps({"error": {"code": code, "info": "Said the server."}}).encode(), **headers)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        self.parameters = dict(parse_qsl(address.query))
        with suppress(ConnectionError):
            if address.path == "/qrank.csv.gz":
                return self.server.send_ranking(self)
            self.server.received.append(self.parameters | {"agent": self.headers["User-Agent"]})
            return (self.server.script.pop(0) if self.server.script else self.server.then)(self)

    def right_body(self):
        return json.dumps(self.server.reply_to(**self.parameters)).encode()

    def log_message(self, *message):
        pass


class EntityApi(ThreadingHTTPServer):
    """Each request to the API takes the next behaviour of `script`, and after those `then`."""

    def __init__(self, entities, ranked):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.entities = entities
        self.merged, self.redirects, self.malformed, self.most_in_a_reply = {}, {}, set(), 50
        self.rank(ranked)
        self.script, self.then, self.received = [], healthy, []
        home = f"http://127.0.0.1:{self.server_port}"
        self.options = {"api": f"{home}/w/api.php", "ranking": f"{home}/qrank.csv.gz"}
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def rank(self, ranked):
        table = "".join(f"{item},{len(ranked) - place}\n" for place, item in enumerate(ranked))
        self.send_ranking = reply(200, gzip.compress(f"Entity,QRank\n{table}".encode()))

    def reply_to(self, *, format, action, ids="", titles="", sites="", props="", languages="", normalize=""):
        assert (format, action) == ("json", "wbgetentities")
        asked = (ids or titles).split("|")
        if len(asked) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        if ids and not all(re.fullmatch(r"[PQ][1-9]\d*", key) and key not in self.malformed for key in asked):
            return {"error": {"code": "no-such-entity", "info": "Could not find an entity."}}
        if normalize and len(asked) == 1:
            asked = [self.redirects.get(titles, titles)]
        found = {key: self._record(key) for key in asked} if ids else self._titled(asked)
        if props == "info":
            fields = ("id", "lastrevid", "modified", "missing", "redirects", "site", "title")
            found = {key: {name: one[name] for name in fields if name in one} for key, one in found.items()}
        sent = dict(list(found.items())[: self.most_in_a_reply])
        return {"warnings": {"main": {"*": "A notice."}}, "entities": sent, "success": 1}

    def _record(self, key):
        if target := self.merged.get(key):
            return self.entities[target] | {"redirects": {"from": key, "to": target}}
        return self.entities.get(key) or {"id": key, "missing": ""}

    def _titled(self, titles):
        articles = {
            one.get("sitelinks", {}).get("enwiki", {}).get("title"): one for one in self.entities.values()
        }
        found = {articles[title]["id"]: articles[title] for title in titles if title in articles}
        absent = enumerate((title for title in titles if title not in articles), 1)
        return found | {str(-n): {"site": "enwiki", "title": title, "missing": ""} for n, title in absent}

    def downloaded(self):
        """The ids whose whole records were asked for, in order."""
        return [key for one in self.received if "languages" in one for key in one["ids"].split("|")]

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()
