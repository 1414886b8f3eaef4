"""A bot that takes a seat at a live table over HTTP. Open a table in the browser, then:

python examples/table_bot.py INVITE_LINK [NAME]
"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from seeno import make_bot

POLL_SECONDS = 0.2
TOO_LATE = 409


def call(url: str, token: str | None = None, body: object = None) -> Any:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=30) as answer:
        return json.load(answer)


def play(link: str, name: str = "Robo") -> None:
    server, _, code = link.rstrip("/").rpartition("/t/")
    table = f"{server}/api/tables/{code}"
    token = call(f"{table}/seats", body={"name": name})["token"]
    bot = make_bot("easy")  # Yours goes here.
    while (now := call(table, token))["status"] != "finished":
        view = now["view"]
        if view is None or view["ask"] is None or now["picked"] is not None:
            time.sleep(POLL_SECONDS)
            continue
        try:
            call(f"{table}/moves", token, {"step": view["step"], "move": bot.move(view)})
        except HTTPError as error:
            if error.code != TOO_LATE:  # If the table's clock has moved on, just look again.
                raise
    print(dict(zip(now["view"]["players"], now["view"]["scores"], strict=True)))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or "/t/" not in sys.argv[1]:
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(error.read().decode())
    except URLError as error:
        sys.exit(f"Cannot reach the table: {error.reason}")
