"""Help pages and usage errors in the chosen language. Typer's own are in English only."""

import os
import re
import shutil
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import typer

from seeno.cli.language import say
from seeno.text.typed import quote

HELP_FLAGS = ("-h", "--help")
BY_USE = "serve play judge practice replay review advise import export arena bot backup"
WIDEST_PAGE = 100
WIDEST_LABEL = 26
# A line may break between words, and between wide characters unless punctuation follows.
_PIECE = re.compile(r"(?:[「（]?[!-~]+|[「（]?\S)[、。）」ー]*\s*")


def help_page(root: Any, words: Sequence[str]) -> str | None:
    """The page that these words ask for, if they do."""
    if not any(word in HELP_FLAGS for word in takewhile(lambda word: word != "--", words)):
        return None
    command, path = find_command(root, words)
    inner = _listed(command)
    shown = [param for param in command.params if not getattr(param, "hidden", False)]
    arguments = [param for param in shown if param.param_type_name == "argument"]
    options = [(_label(param), _describe(param)) for param in shown if param not in arguments]
    if command is root:
        options.append(("-V, --version", say("cli.version")))
    options.append((", ".join(HELP_FLAGS), say("cli.help")))
    line = [*path, *(["COMMAND"] if inner else map(_label, arguments)), "[OPTIONS]"]
    width = max(min(shutil.get_terminal_size().columns, WIDEST_PAGE), 2 * WIDEST_LABEL) - 1
    blocks = [
        say("cli.usage", line=" ".join(line)),
        _paragraphs(command.help, width),
        _section(say("cli.commands"), [(name, _gist(c)) for name, c in inner.items()], width),
        _section(say("cli.arguments"), [(_label(p), _describe(p)) for p in arguments], width),
        _section(say("cli.options"), options, width),
        _paragraphs(command.epilog, width),
    ]
    return "\n\n".join(filter(None, blocks))


def explain_usage_error(error: typer.TyperException, root: Any, words: Sequence[str]) -> str:
    command, path = find_command(root, words)
    return say(
        "cli.see_help", cause=_cause(error, command, words[len(path) - 1 :]), command=" ".join(path)
    )


def _cause(error: typer.TyperException, command: Any, rest: Sequence[str]) -> str:
    # Typer keeps its error classes private, so they are told apart by name.
    kind, message = type(error).__name__, error.format_message()
    option, param = getattr(error, "option_name", ""), getattr(error, "param", None)
    if kind == "NoSuchOption":
        return say("cli.no_such_option", option=quote(option))
    if kind == "BadOptionUsage":
        return say(
            "cli.needs_value" if "requires" in message else "cli.takes_no_value", name=option
        )
    if param is not None:
        name = _label(param) if param.param_type_name == "argument" else param.opts[0]
        if param.envvar and param.envvar in os.environ and not _is_given(name, rest):
            name = param.envvar
        if kind == "MissingParameter":
            return say("cli.missing", name=name)
        if "integer" in error.message:
            return say("cli.not_integer", name=name)
        if "valid number" in error.message:
            return say("cli.not_number", name=name)
        return say("cli.bad_value", name=name, why=error.message.rstrip("."))
    if known := ", ".join(_listed(command)):
        if rest:
            return say("cli.no_such_command", name=quote(rest[0]), known=known)
        return say("cli.needs_command", known=known)
    if extra := re.search(r"extra argument.* \((.*)\)", message):
        if _is_given("--db", rest):
            return say("serve.extra_words")  # They may be the rest of a password.
        return say("cli.extra", words=quote(extra[1]))
    return message


def _is_given(flag: str, words: Sequence[str]) -> bool:
    return any(word.partition("=")[0] == flag for word in words)


def _listed(command: Any) -> dict[str, Any]:
    inner = getattr(command, "commands", {})
    names = dict.fromkeys([*BY_USE.split(), *inner])
    return {name: inner[name] for name in names if name in inner and not inner[name].hidden}


def find_command(root: Any, words: Sequence[str]) -> tuple[Any, list[str]]:
    command, path = root, ["seeno"]
    for word in words:
        if word not in getattr(command, "commands", {}):
            break
        command = command.commands[word]
        path.append(word)
    return command, path


def _label(param: Any) -> str:
    if param.param_type_name == "argument":
        label = str(param.metavar or param.name.upper())
        return label if param.required or label.startswith("[") else f"[{label}]"
    flags = ", ".join([*sorted(param.opts, key=len), *param.secondary_opts])
    return flags if param.is_flag else f"{flags} {param.metavar or param.name.upper()}"


def _describe(param: Any) -> str:
    text, default = param.help or "", param.default
    if type(default) in (int, float, str) and default and param.show_default:
        return say("cli.with_default", help=text, default=str(default))
    return text


def _gist(command: Any) -> str:
    return str(command.short_help or command.help or "").partition("\n\n")[0]


def _section(title: str, entries: Sequence[tuple[str, str]], width: int) -> str:
    if not entries:
        return ""
    column = min(max(len(label) for label, _ in entries), WIDEST_LABEL)
    lines = [title]
    for label, text in entries:
        if len(label) > column:
            lines.append(f"  {label}")
            label = ""
        for line in _wrap(text, width - column - 4):
            lines.append(f"  {label:{column}}  {line}".rstrip())
            label = ""
    return "\n".join(lines)


def _paragraphs(text: str | None, width: int) -> str:
    return "\n".join(line for part in (text or "").splitlines() for line in _wrap(part, width))


def _wrap(text: str, width: int) -> list[str]:
    lines, used = [""], 0
    for piece in _PIECE.findall(text.replace("\n", " ")):
        cells = sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in piece)
        if used and used + cells > width:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += cells
    return [line.rstrip() for line in lines]
