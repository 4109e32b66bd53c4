"""eventsourcing's own test cases for a recorder, on a real SQLite file."""

from tempfile import TemporaryDirectory

from eventsourcing.tests import persistence

from rerule.projections.store.database import Database
from rerule.projections.store.recorder import Recorder


class _WithoutIds(Recorder):
    """The cases for a plain aggregate recorder ask that it return no notification ids."""

    def insert_events(self, stored_events, **kwargs):
        super().insert_events(stored_events, **kwargs)


class _OnAFile:
    recorder_class = Recorder

    def create_recorder(self):
        database = Database(f"{self.enterContext(TemporaryDirectory())}/fights.db")
        self.addCleanup(database.close)
        return self.recorder_class(database)


class TestAggregateRecorder(_OnAFile, persistence.AggregateRecorderTestCase):
    recorder_class = _WithoutIds
    test_performance = None  # It only prints a rate.


class TestApplicationRecorder(_OnAFile, persistence.ApplicationRecorderTestCase):
    test_concurrent_throughput = None  # Likewise.
