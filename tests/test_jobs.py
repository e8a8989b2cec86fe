"""The benchmark's counts do not depend on the machine, so they are promises too."""

import pytest

from tests.bench import jobs


@pytest.mark.parametrize("job", jobs.JOBS, ids=lambda job: job.name)
def test_a_common_job_takes_few_presses(job):
    assert jobs.presses(job) <= job.most


def test_a_check_and_an_exchange_of_blows_take_little_paper():
    assert len(jobs.scene_lines()) <= jobs.MOST_LINES
