"""What one running server holds."""

import secrets
from collections import Counter

from seeno.server.cluster import Cluster
from seeno.server.database import Database
from seeno.server.jobs import Jobs
from seeno.server.journal import WriteCheck
from seeno.server.open_tables import OpenTables
from seeno.server.warming import fill_kernel_cache
from seeno.web.background_reviews import BackgroundReviews
from seeno.web.network import Network
from seeno.web.pad_views import PadViews
from seeno.web.polled_reviews import PolledReviews
from seeno.web.reviews import Reviews
from seeno.web.settings import Settings
from seeno.web.throttle import Throttle
from seeno.web.tunnel import Tunnel

# A room full of phones may load the page in the same moment.
_BURST_SECONDS = 10


class Services:
    def __init__(self, settings: Settings, database: Database) -> None:
        limits = settings.limits
        self.settings = settings
        self.limits = limits
        self.database = database
        self.open_tables = OpenTables(database, limits, settings.keep_days, settings.own_bots)
        self.cluster = Cluster(self.open_tables)
        self.jobs = Jobs(limits)
        self.reviews = Reviews(self.jobs)
        self.polled_reviews = PolledReviews(self.open_tables.tasks)
        self.background_reviews = BackgroundReviews(database, self.jobs, self.reviews)
        self.open_tables.on_results = self.background_reviews.wake
        self.pad_views = PadViews(self.jobs, self.open_tables.tasks)
        self.writes = WriteCheck(self.open_tables.journal, self.open_tables.tasks)
        self.network = Network(settings)
        self.tunnel = Tunnel()
        self.owner_key = secrets.token_urlsafe(18)
        self.requests = Throttle(limits.requests_per_second * _BURST_SECONDS, _BURST_SECONDS)
        self.guesses = Throttle(limits.wrong_codes_per_minute, 60)
        self.creations = Throttle(limits.tables_per_hour, 3600)
        self.sockets: Counter[str] = Counter()
        self.answers: Counter[int] = Counter()

    def start(self) -> None:
        self.open_tables.start()
        self.cluster.start()
        self.open_tables.tasks.start(self.background_reviews.run())
        if self.settings.warms_up:
            self.open_tables.tasks.start(self.open_tables.bots.start_plain_workers())
            self.open_tables.tasks.start(fill_kernel_cache())

    async def stop(self) -> None:
        self.cluster.stop()
        await self.open_tables.stop()
        self.jobs.stop()
