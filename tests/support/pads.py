"""Score pad entries, and whole games as someone would write them on a pad."""

from itertools import count

_ids = count()


def entry(kind, **fields):
    return {"id": f"e{next(_ids)}", "kind": kind, **fields}


def entries_of(record):
    """A record's rounds, noted turn by turn."""
    entries = []
    for played in record["rounds"]:
        entries.append(entry("deal", start=played.get("start", [])))
        entries += [entry("turn", **turn) for turn in played["turns"]]
    return entries


def splice(**fields):
    return {"id": f"edit{next(_ids)}", **fields}
