from types import SimpleNamespace
from unittest.mock import Mock, call

from seeno.web import garbage


def test_a_full_pass_waits_for_growth_that_connections_do_not_explain(monkeypatch):
    collector, memory = Mock(get_threshold=lambda: (700, 10, 10)), [400_000]
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: memory[0]))
    schedule = garbage.GarbageSchedule()

    def is_full_pass(blocks, connections):
        memory[0] = blocks
        collector.reset_mock()
        schedule.tick(100, connections)
        return call() in collector.collect.call_args_list

    assert not is_full_pass(2_000_000, connections=8000)
    assert is_full_pass(3_100_000, connections=8000)
    assert not is_full_pass(3_200_000, connections=8000)
    assert is_full_pass(3_200_000, connections=0)
