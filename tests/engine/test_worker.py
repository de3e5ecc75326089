import os
import time
from contextlib import closing
from functools import partial

import pytest

from engine.worker import Meanwhile, Worker


@pytest.fixture
def worker():
    with closing(Worker()) as made:
        yield made


def test_results_and_errors_come_back_whatever_the_work_prints(worker):
    asked = [worker.submit(*work) for work in [(os.write, 1, b"noise"), (int, "x"), (os.getpid,)]]
    assert asked[0].result() == 5 and isinstance(asked[1].exception(), ValueError)
    assert asked[2].result() != os.getpid()


def test_work_left_to_a_thread_holds_up_no_other(worker):
    endless = worker.submit(Meanwhile, partial(time.sleep, 1000))
    assert worker.submit(Meanwhile, partial(abs, -3)).result() == 3 and not endless.done()
    worker.close()
    assert isinstance(endless.exception(), ChildProcessError)


def test_work_fails_once_the_process_has_ended(worker):
    for work in [(os._exit, 1), (abs, -3)]:
        assert isinstance(worker.submit(*work).exception(), ChildProcessError)
    assert not worker.alive
