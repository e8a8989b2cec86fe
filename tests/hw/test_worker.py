import queue
import threading
import time

import pytest

from hw.worker import Worker

PATIENCE = 10  # Only a failing test waits this long.


@pytest.fixture
def worker():
    worker = Worker("test")
    yield worker
    worker.stop()


def test_steps_once_at_the_start_and_then_waits_with_no_timeout(worker, monkeypatch):
    timeouts, steps = queue.Queue(), []
    wait = worker._woken.wait
    monkeypatch.setattr(worker._woken, "wait", lambda timeout: (timeouts.put(timeout), wait(timeout)))
    before = time.monotonic()
    worker.start(steps.append)
    assert timeouts.get(timeout=PATIENCE) is None
    worker.stop()
    assert len(steps) == 1
    assert before <= steps[0] <= time.monotonic()


def test_no_wake_up_is_lost_before_the_start_or_between_steps(worker):
    jobs, done = queue.SimpleQueue(), queue.Queue()

    def step(now):
        while not jobs.empty():
            done.put(jobs.get())

    for job in range(500):
        jobs.put(job)
        worker.wake()
        if job == 0:
            worker.start(step)
        assert done.get(timeout=PATIENCE) == job


@pytest.mark.parametrize("by", ["waking", "a due time"])
def test_a_step_can_ask_for_the_next(worker, by):
    steps = queue.Queue()

    def step(now):
        steps.put(now)
        return worker.wake() if by == "waking" else now

    worker.start(step)
    times = [steps.get(timeout=PATIENCE) for _ in range(3)]
    assert times == sorted(times)


def test_a_step_that_raises_is_logged_and_ends_the_worker(worker, caplog):
    started = threading.Event()

    def step(now):
        started.set()
        raise RuntimeError("broken wire")

    worker.start(step)
    assert started.wait(PATIENCE)
    worker._thread.join(PATIENCE)
    assert not worker._thread.is_alive()
    assert "broken wire" in caplog.text
