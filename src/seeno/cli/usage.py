"""Help pages and usage errors in the chosen language. Typer's own are in English only.

Typer exports no class for its parameters or for most of its errors, so both are read by the
attributes that Click documents. That is why pyproject.toml gives Typer an upper bound.
"""

import re
import shutil
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import typer

from seeno.cli.language import say
from seeno.text.typed import fold, parse_int, quote

HELP_FLAGS = ("-h", "--help")
BY_USE = "serve play judge practice replay review advise import export arena bot backup"
WIDEST_PAGE = 100
WIDEST_LABEL = 26
# An option's label says that it takes a number, and which complaint anything else gets.
_NUMBER_LABELS = {"N": "cli.not_integer", "MS": "cli.not_number", "SECONDS": "cli.not_number"}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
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


def with_plain_numbers(command: Any, words: Sequence[str]) -> list[str]:
    """The words, with the value of each option that takes a number as Typer can read it."""
    flags = {flag for p in command.params if p.metavar in _NUMBER_LABELS for flag in p.opts}
    plain = list(words)
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if word == "--":
            break
        if flag in flags and equals:
            plain[index] = f"{flag}={_plain_number(value)}"
        elif index and words[index - 1] in flags:
            plain[index] = _plain_number(word)
    return plain


def _plain_number(text: str) -> str:
    """
    >>> [_plain_number(text) for text in ("１，０００", "０．５", "ー３", "1,5")]
    ['1000', '0.5', '-3', '1,5']
    """
    plain = _THOUSANDS.sub("", fold(text))
    return plain if (number := parse_int(plain)) is None else str(number)


def explain_usage_error(error: typer.TyperException, root: Any, words: Sequence[str]) -> str:
    command, path = find_command(root, words)
    return say(
        "cli.see_help", cause=_cause(error, command, words[len(path) - 1 :]), command=" ".join(path)
    )


def _cause(error: typer.TyperException, command: Any, rest: Sequence[str]) -> str:
    """Told from the command's own declarations, never from the wording of Typer's message."""
    if isinstance(error, typer.BadParameter):
        return _bad_parameter(error.param, error.ctx)
    if flag := getattr(error, "option_name", None):
        option = next((p for p in command.params if flag in (*p.opts, *p.secondary_opts)), None)
        if option is None:
            return say("cli.no_such_option", option=quote(flag))
        return say("cli.takes_no_value" if option.is_flag else "cli.needs_value", name=flag)
    if known := ", ".join(_listed(command)):
        if rest:
            return say("cli.no_such_command", name=quote(rest[0]), known=known)
        return say("cli.needs_command", known=known)
    if any(word.partition("=")[0] == "--db" for word in rest):
        return say("serve.extra_words")  # They may be the rest of a password.
    extra = command.make_context(command.name, list(rest), resilient_parsing=True).args
    return say("cli.extra", words=quote(" ".join(extra)))


def _bad_parameter(param: Any, context: Any) -> str:
    name = _label(param) if param.param_type_name == "argument" else param.opts[0]
    source = context.get_parameter_source(param.name).name
    if source == "DEFAULT":
        return say("cli.missing", name=name)
    if source == "ENVIRONMENT":
        name = param.envvar
    if getattr(param, "is_flag", False):
        return say("cli.not_yes_or_no", name=name)
    return say(_NUMBER_LABELS.get(param.metavar, "cli.bad_value"), name=name)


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
