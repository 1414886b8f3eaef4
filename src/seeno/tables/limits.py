"""Every bound on what callers can make a server hold or do. ``docs/hosting.md`` explains each."""

import os
from dataclasses import dataclass

_SPARE_CORES = max((os.cpu_count() or 2) - 1, 1)


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 65_536
    upload_bytes: int = 2 * 1024 * 1024
    nesting: int = 16
    name_length: int = 24
    note_length: int = 500
    rounds: int = 100
    tables: int = 5_000
    changes_per_table: int = 50_000
    queue_per_table: int = 10
    reactions_per_table: int = 5_000
    reactions_per_ten_seconds: int = 5
    tables_per_hour: int = 600
    players: int = 100_000
    games_per_player: int = 5_000
    clubs: int = 5_000
    club_members: int = 300
    club_games: int = 10_000
    connections: int = 20_000
    connections_per_address: int = 1_000
    request_seconds: int = 60
    sockets: int = 10_000
    sockets_per_address: int = 500
    sockets_per_table: int = 200
    unsent_bytes: int = 512 * 1024
    requests_per_second: int = 500
    wrong_codes_per_minute: int = 60
    bot_workers: int = min(_SPARE_CORES, 4)
    bot_queue: int = 32
    bot_think_ms: int = 300
    own_bot_processes: int = 16
    own_bot_seconds: int = 5
    own_bot_idle_seconds: int = 600
    job_workers: int = min(_SPARE_CORES, 2)
    job_queue: int = 64
    jobs_per_address: int = 32
    job_seconds: int = 180
    host_away_seconds: int = 30
    lobby_hours: int = 24
