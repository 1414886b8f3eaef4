"""A refusal as a page words it. Programmers are told a record's keys; people on a page are not."""

from seeno.text import Message

_DAMAGED = (
    "cut_short not_json too_deep key_twice not_a_record missing not_object not_list not_integer "
    "not_string not_switch too_long one_each impossible draft_start null_needs_version"
)
_RULES = "unknown_option bad_choice bad_number bad_setting draft_needs_tactics"
_PLAINER = {
    **{f"record.{name}": "file.damaged" for name in _DAMAGED.split()},
    **{f"rules.{name}": "file.bad_rules" for name in _RULES.split()},
    "record.bad_confirmed": "file.bad_rules",
    "record.draft_not_on": "file.bad_rules",
    "rules.needless_take": "file.needless_row",
}


def for_a_page(message: Message) -> Message:
    """
    >>> for_a_page(Message("record.in_round", round="1", cause=Message("record.missing"))).params
    {'round': '1', 'cause': Message('file.damaged', **{})}
    """
    if message.key in _PLAINER:
        return Message(_PLAINER[message.key])
    cause = message.params.get("cause")
    if not isinstance(cause, Message):
        return message
    return Message(message.key, **{**message.params, "cause": for_a_page(cause)})
