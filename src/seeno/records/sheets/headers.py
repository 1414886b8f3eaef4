"""What a header, or a word in a cell, means in either language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from seeno.records.sheets.cells import key
from seeno.records.sheets.understanding import OF_A_PLAYER
from seeno.text import LANGUAGES, Message, catalogue
from seeno.text.typed import fold

# Beside the catalogues' own word for each, these are the words that people write.
_COLUMNS = {
    "round": "rounds deal rd 局 局数 局目 ラウンド ラウンド数 runde game ゲーム 試合",
    "turn": "turns no number index id trick 回数 回目 ターン 手番 番号 回戦 かい zug",
    "prize": "prizes prizecard card pointcard ハゲタカカード ハゲタカ 場のカード 場札 カード "
    "点数カード プライズ 賞 賞品 獲物 お題 めくったカード 中央のカード 真ん中のカード 得点札 "
    "とくてんカード ばのカード vulturecard scorecard scoringcard",
    "pot": "potsum pottotal centre center 中央 場 場の得点 中央の合計 ポット 真ん中 まんなか",
    "start": "starts startcards startingcards startrows startingrows rows 開始 初期 スタート "
    "初期配置 初期カード 最初のカード 最初の列 最初の4枚 列の先頭 先頭 開始カード 開始の列 "
    "初期列 初期の列 最初 開始列 スタートカード",
    "take": "takes row rowtaken takenrow takerow rowchosen chosenrow choice 列 引き取り "
    "引き取る列 引き取った列 引取列 取った列 取る列",
    "draft": "",
    "left_out": "out tied ties 外れ 外れる人 バッティング 同じ数字",
    "taker": "takers winner won wonby takenby took whotook 取る人 引き取った人 引き取る人 "
    "獲得者 取得者 勝者 獲得した人 勝ち 勝った人 もらった人 とった人 とったひと",
    "points": "point pts score scores 点 点数 得点 獲得点 獲得点数 取った点 マイナス点 スコア "
    "bullheads bulls heads penalty 牛 牛の数 とくてん てんすう 失点",
    "total": "totals sum runningtotal 計 累計 合計点",
    "hand": "",
    "taken": "",
    "guess": "guesses prediction 予測 読み",
    "note": "notes memo comment comments remark remarks 備考 コメント ノート 感想",
    "shared": "",
    "rules": "options 設定",
    "confirmed": "",
    "best_prizes": "",
    "quoted": "",
}
# Columns of numbers that are no player's, and that nothing is checked against.
_ASIDE_COLUMNS = (
    "carry carried carryover remaining rank 持ち越し 持越し 持越 繰り越し 繰越 キャリーオーバー "
    "残り 残り枚数 枚数 獲得 順位 日 日付 時間"
)
# A player may stand under one of these in an exported sheet, so they count only elsewhere.
_LIKELY_COLUMNS = {
    "repeated": "repeated repeats repeatednumbers repeatedvalues duplicates duplicatenumbers "
    "重複 重複した値 重複した数字 重なった数字 かぶり かぶった数字",
    "taker": "receiver recipient 受取人 受け取り人 受け取った人",
    "points": "received amount amountreceived totalreceived 受け取った合計 受け取った得点",
}
# The headers of the printed score sheet.
_PRINTED = {
    "pot": "column_pot",
    "repeated": "column_repeated",
    "taker": "column_taker",
    "points": "column_received",
    "guess": "column_guess",
}
_WORDS = {
    "total": "totals sum subtotal grandtotal roundtotal runningtotal score scores finalscore "
    "totalscore final result points summe gesamt 計 小計 総計 総合計 累計 合計点 合計得点 "
    "得点 最終得点 結果 ごうけい",
    "plus_sum": "plus plussum pluscards plustotal プラス プラスの合計 プラス合計 プラス計 プラス点",
    "minus_sum": "minus minussum minuscards minustotal マイナス マイナスの合計 マイナス合計 "
    "マイナス計 マイナス点",
    "ranking": "rank ranking place winner average mean 平均 順位 じゅんい 勝者 勝った人 優勝",
    "totals_only": "",
    "starting": "startingscores startscore startingpoints 開始点 開始時の点数 スタート点 初期点",
    "start": "start 開始 スタート はじめ",
    "remaining": "left pointsleft remaining 残り のこり 残り点",
    "names": "name names player players who 名前 なまえ 氏名 プレイヤー 参加者 メンバー",
    "nobody": "none noone tie tied draw carry carried carryover discarded 無し だれも 誰も "
    "該当なし 持ち越し 持越し 持越 繰り越し 繰越 キャリーオーバー 流れ 引き分け バッティング",
    "yes": "y true 1 ○ 〇 ✓",
}
_NUMBERED = re.compile(
    r"(?:player|プレイヤー)\s*\d*\s*(?:: ?|：)(.*\S.*)", re.IGNORECASE | re.DOTALL
)
_CARD_OF = re.compile(
    r"(?<=\S)(?:の(?:出した)?(?:数字|カード)|(?:['’]s)? (?:card|number))$", re.IGNORECASE
)
_ONE_ROW = re.compile(r"(?:start|row|列|先頭)[1-4]|[1-4]列目?")
_ASIDE = re.compile(r"\(.*\)$")
_SPACES = " \t\r\n\xa0\u3000\u200b\ufeff"
_LONGEST_HEADER = 600


@dataclass(frozen=True, slots=True)
class Column:
    """``kind`` is one of ``understanding.KINDS``. ``owner`` is a player's column."""

    kind: str
    owner: int | None = None


@cache
def _meanings() -> dict[str, str]:
    known = {
        key(word): kind
        for kind, others in _COLUMNS.items()
        for word in [*others.split(), *_catalogued(f"sheet.column_{kind}")]
    }
    return known | dict.fromkeys(map(key, _ASIDE_COLUMNS.split()), "aside")


@cache
def _likely_meanings() -> dict[str, str]:
    listed = {word: kind for kind, words in _LIKELY_COLUMNS.items() for word in words.split()}
    printed = {
        word: kind for kind, name in _PRINTED.items() for word in _catalogued(f"paper.{name}")
    }
    return {key(word): kind for word, kind in (listed | printed).items()}


@cache
def _words(kind: str) -> frozenset[str]:
    exported = (
        _catalogued(f"sheet.word_{kind}") if f"word_{kind}" in catalogue("en", "sheet") else []
    )
    return frozenset(map(key, [*_WORDS[kind].split(), *exported]))


def _catalogued(message: str) -> list[str]:
    return [Message(message).render(language) for language in LANGUAGES]


def means(text: str, *kinds: str) -> bool:
    """
    >>> means("合 計：", "total"), means("Nobody", "nobody"), means("Aki", "nobody")
    (True, True, False)
    """
    return any(key(text) in _words(kind) for kind in kinds)


def kind_of(header: str) -> str | None:
    """The kind that a header names by itself."""
    plain = fold(header[:_LONGEST_HEADER])
    if plain == "#":
        return "turn"
    if _ONE_ROW.fullmatch(key(plain)):
        return "start"
    return _meanings().get(key(plain)) or _meanings().get(key(_ASIDE.sub("", plain)))


def is_exported(headers: Sequence[str]) -> bool:
    """An export marks each name that its own version could misread, so the others are names."""
    first = [kind_of(header) for header in headers[:3]]
    is_ours = first in (["round", "turn", "start"], ["round", "turn", "prize"])
    return is_ours and "rules" in map(kind_of, headers)


def likely_kind(header: str) -> str | None:
    return _likely_meanings().get(key(_ASIDE.sub("", fold(header[:_LONGEST_HEADER]))))


def is_marked_player(header: str) -> bool:
    return _NUMBERED.fullmatch(header.lstrip()) is not None


def player_name(header: str) -> str:
    """
    >>> player_name(" Aki "), player_name("Player 2: Total"), player_name("ママの数字")
    ('Aki', 'Total', 'ママ')
    """
    marked = _NUMBERED.fullmatch(header.lstrip())
    return marked[1] if marked else _CARD_OF.sub("", header.strip(_SPACES))


def classify(headers: Sequence[str]) -> list[Column | None]:
    """Each header's meaning, None if it is blank. A word that is not known is a player's name.

    >>> [(column.kind, column.owner) for column in classify(["回", "あき", "あきのメモ"])]
    [('turn', None), ('player', None), ('note', 1)]
    """
    names = {
        key(header if is_marked_player(header) else player_name(header)): index
        for index, header in enumerate(headers)
        if key(header) and (is_marked_player(header) or kind_of(header) is None)
    }
    return [_column(header, names) for header in headers]


def _column(header: str, names: Mapping[str, int]) -> Column | None:
    if is_marked_player(header):
        return Column("player")
    if not fold(header[:_LONGEST_HEADER]):
        return None
    return _owned(key(header), names) or Column(kind_of(header) or "player")


def _owned(header: str, names: Mapping[str, int]) -> Column | None:
    """A player's own column: "Note: Aki", "Aki note", "Aki's note" or "あきのメモ"."""
    if header in _meanings():
        return None
    for word, kind in _meanings().items():
        if kind in OF_A_PLAYER and word in header:
            ends = (header.removesuffix(link + word) for link in ("", "s", "の"))
            for name in (header.removeprefix(word), *ends):
                if name != header and name in names:
                    return Column(kind, names[name])
    return None
