"""Later releases may add keys, and may change none."""

from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def differences(found, expected, besides=(), at=""):
    """Where ``found`` lacks or has changed something of ``expected``, as readable lines."""
    if isinstance(expected, dict) and isinstance(found, dict):
        keys = [key for key in expected if key not in besides]
        parts = [(found.get(key, "nothing"), expected[key], f"{at}.{key}") for key in keys]
    elif (
        isinstance(expected, list)
        and isinstance(found, list | tuple)
        and len(found) == len(expected)
    ):
        parts = [(found[n], item, f"{at}[{n}]") for n, item in enumerate(expected)]
    else:
        return [] if found == expected else [f"{at}: {found!r}, not {expected!r}"]
    return [line for one, other, where in parts for line in differences(one, other, besides, where)]
