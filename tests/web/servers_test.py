"""`referee serve` and `referee new`, as any client meets them."""

import http.client
import json
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from running import REFEREE, server

RULES = "state n; move n - k for k in {1, 3, 4}"


def send(port, path, body=None, **headers):
    """Gives the status and the body."""
    headers = {"Content-Type": "application/json"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    if isinstance(body, dict):
        body = json.dumps(body)
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=100)
    connection.request("GET" if body is None else "POST", path, body, headers)
    reply = connection.getresponse()
    found = reply.status, reply.read()
    connection.close()
    return found


def referee(*arguments, given=""):
    command = [REFEREE, *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, timeout=100)


class Serve(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        _, cls.port = cls.enterClassContext(server("serve"))

    def ask(self, question, rules=RULES, **details):
        status, body = send(self.port, f"/api/{question}", {"rules": rules} | details)
        self.assertEqual(status, 200)
        return json.loads(body)

    def test_it_listens_on_loopback_alone_and_shares_no_port(self):
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [
            row[1] for row in rows if row[1].endswith(f":{self.port:04X}") and row[3] == "0A"
        ]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])
        second = referee("serve", "--port", str(self.port))
        self.assertEqual(second.returncode, 2)
        self.assertIn("already in use", second.stderr)

    def test_a_foreign_host_or_origin_is_refused(self):
        own = f"localhost:{self.port}"
        for path, body in (("/", None), ("/api/rules", "")):
            for host in (
                "example.invalid",
                f"localhost.example.invalid:{self.port}",
                "localhost:1",
            ):
                self.assertEqual(send(self.port, path, body, Host=host)[0], 403, host)
            for origin in ("null", "http://example.invalid", "http://127.0.0.1:1"):
                self.assertEqual(send(self.port, path, body, Origin=origin)[0], 403, origin)
        self.assertEqual(send(self.port, "/", Host=own, Origin=f"http://{own}")[0], 200)

    def test_the_body_of_a_refused_request_is_no_request(self):
        host = f"Host: 127.0.0.1:{self.port}\r\n"
        inner = f"GET / HTTP/1.1\r\n{host}\r\n"
        outer = f"POST / HTTP/1.1\r\n{host}Origin: null\r\nContent-Length: {len(inner)}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", self.port)) as link:
            link.sendall(outer.encode())
            replies = link.recv(9999)
            try:
                link.sendall(inner.encode())
                while more := link.recv(9999):
                    replies += more
            except ConnectionError:
                pass
        self.assertEqual(replies.count(b"HTTP/1.1 "), 1)

    def test_a_body_is_bounded_json(self):
        for status, headers in (
            (413, {"Content_Length": "2000000"}),
            (413, {"Content_Length": "9" * 30}),
            (411, {"Transfer_Encoding": "chunked"}),
            (411, {"Content_Encoding": "gzip"}),
            (415, {"Content_Type": "text/plain"}),
        ):
            self.assertEqual(send(self.port, "/api/rules", "", **headers)[0], status, headers)
        for body in (
            "",
            "{",
            "[" * 400_000 + "]" * 400_000,
            {"rules": 1},
            {"rules": "", "page": 1},
        ):
            self.assertEqual(send(self.port, "/api/rules", body)[0], 400)
        self.assertIn("error", self.ask("position", moves=7))

    def test_no_file_is_read(self):
        for path in ("/etc/passwd", "/../../etc/passwd", "/%2e%2e/CMakeLists.txt"):
            self.assertEqual(send(self.port, path)[0], 404)
        with tempfile.NamedTemporaryFile("w", suffix=".game") as file:
            print(RULES, file=file, flush=True)
            self.assertIn("error", self.ask("rules", file.name))

    def test_it_answers_as_the_commands_do(self):
        self.assertEqual(self.ask("table")["table"]["columns"], 21)
        self.assertEqual(self.ask("formula")["formula"], "n % 7 in {0, 2}")
        self.assertEqual(self.ask("program")["source"], referee("emit", "-e", RULES).stdout)
        mistake = self.ask("rules", "state n\nmove m")
        self.assertEqual(mistake["place"], {"line": 2, "column": 6})
        self.assertEqual(mistake["error"] + "\n", referee("solve", "-e", "state n\nmove m").stderr)

    def test_a_position_follows_its_moves(self):
        now = self.ask("position", cell="8", moves=["#2"])
        self.assertEqual((now["position"], now["mover"], now["outcome"]), ("5", "second", "win"))
        self.assertEqual(now["moves"][now["perfect"]]["text"], "2")
        for wrong in (
            {"cell": "-1"},
            {"cell": "1 2"},
            {"cell": "8", "moves": ["6"]},
            {"case": "x"},
        ):
            self.assertIn("error", self.ask("position", **wrong))

    def test_a_winning_move_is_offered_among_too_many(self):
        rules = "state n; move n - k for k in 1..1e6"
        now = self.ask("position", rules, case="5500000")
        move = now["moves"][now["perfect"]]
        after = self.ask("position", rules, case="5500000", moves=[move["typed"]])
        self.assertEqual((after["position"], after["outcome"]), ("5000005", "loss"))


class New(unittest.TestCase):
    PROBLEM = {
        "name": "A. Stones",
        "url": "https://judge.invalid/1/A",
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{"input": "7\r\n8\r\n", "output": "Second\nFirst"}],
    }

    def setUp(self):
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "a.game")

    def receive(self, message):
        with server("new", self.file, "--listen") as (process, port):
            self.assertEqual(send(port, "/", message, Origin="chrome-extension://abc")[0], 200)
            self.assertEqual(process.wait(100), 0)
            return process.stdout.read().decode()

    def finish(self, lines=RULES):
        with self.file.open("a") as rules:
            rules.write(lines)

    def test_the_skeleton_needs_only_its_game_and_is_never_overwritten(self):
        self.assertEqual(referee("new", self.file).returncode, 0)
        self.finish()
        self.assertEqual(referee("solve", self.file, given="7").stdout, "Second\n")
        written = self.file.read_text()
        for listening in ([], ["--listen", "--port", "0"]):
            self.assertEqual(referee("new", self.file, *listening).returncode, 2)
        self.assertEqual(self.file.read_text(), written)

    def test_a_message_gives_the_title_the_limits_and_the_samples(self):
        self.receive(self.PROBLEM)
        self.assertTrue(
            self.file.read_text().startswith("# A. Stones: https://judge.invalid/1/A\n")
        )
        self.assertIn("\nlimit 1.5 s, 64 MB\n", self.file.read_text())
        self.finish()
        self.assertEqual(referee("emit", self.file).returncode, 0)
        self.finish("\nmisere")
        self.assertIn("do not give this sample's output", referee("emit", self.file).stderr)

    def test_its_text_stays_text(self):
        word = '"""\\";misere;#\\'
        tests = [{"input": "7", "output": word}, {"input": "\0", "output": ""}]
        said = self.receive(
            {"name": "x\nmisere\rmisere\u2028\x1b", "url": "\nmisere", "timeLimit": "1; misere"}
            | {"tests": tests}
        )
        self.assertIn("sample 2 is left out", said)
        self.assertIn("was missing", said)
        self.finish(f'{RULES}; print "First", {json.dumps(word)}')
        self.assertEqual(referee("solve", self.file, given="7").stdout, word + "\n")
        self.assertEqual(referee("analyze", self.file).returncode, 0)

    def test_it_waits_past_strangers_and_keeps_a_file_that_came_meanwhile(self):
        with server("new", self.file, "--listen") as (process, port):
            self.assertEqual(send(port, "/", "", Origin="https://judge.invalid")[0], 403)
            self.assertEqual(send(port, "/", "", Host="example.invalid")[0], 403)
            for message in ("{", "[]", {"name": 1}, {"name": "", "tests": [{}]}):
                self.assertEqual(send(port, "/", message)[0], 400)
            self.file.write_text("mine")
            send(port, "/", self.PROBLEM)
            self.assertEqual(process.wait(100), 2)
        self.assertEqual([each.read_text() for each in self.file.parent.iterdir()], ["mine"])


if __name__ == "__main__":
    unittest.main()
