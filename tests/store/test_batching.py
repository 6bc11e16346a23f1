"""Jobs that wait together."""

import asyncio

from bura.store import StorageError
from bura.store.batching import MOST_AT_ONCE, MOST_WAITING, Batcher, Linger

NO_LINGER = Linger(0, 0)


def run_together(do, jobs, cancelled=()):
    """Each job's outcome, and the batches that they were done in."""
    batches = []

    async def noting(batch):
        batches.append(batch)
        return do(batch)

    async def main():
        waiting = [*map(Batcher(noting, NO_LINGER, "club").submit, jobs)]
        for index in cancelled:
            waiting[index].cancel()
        return await asyncio.wait_for(asyncio.gather(*waiting, return_exceptions=True), 30)

    return asyncio.run(main()), batches


def test_each_job_gets_its_own_answer_or_error_whoever_else_has_hung_up():
    error = ValueError()
    outcomes, batches = run_together(list, ["gone", error, "kept"], cancelled=[0])
    assert (outcomes[1:], batches) == ([error, "kept"], [["gone", error, "kept"]])


def test_a_batch_that_fails_fails_its_jobs_and_the_next_is_done():
    error = StorageError("the disk is full")

    def fail_the_first(batch):
        if 0 in batch:
            raise error
        return batch

    outcomes, _ = run_together(fail_the_first, range(MOST_AT_ONCE + 1))
    assert outcomes == [*[error] * MOST_AT_ONCE, MOST_AT_ONCE]


def test_a_job_past_the_limit_is_refused_and_the_rest_are_done_in_order():
    (*done, refused), batches = run_together(list, range(MOST_WAITING + 1))
    assert done == [job for batch in batches for job in batch] == [*range(MOST_WAITING)]
    assert (type(refused), str(refused)) == (StorageError, "the database club is too far behind")


def test_finishing_waits_for_a_job_whose_caller_has_gone():
    done = []

    async def slowly(batch):
        await asyncio.sleep(0.01)
        done.extend(batch)
        return batch

    async def main():
        batcher = Batcher(slowly, NO_LINGER, "club")
        await batcher.finish()
        batcher.submit("last").cancel()
        await batcher.finish()

    asyncio.run(main())
    assert done == ["last"]


def test_a_lone_job_is_followed_by_no_wait_and_a_crowd_by_a_bounded_one():
    assert [*map(Linger(2, 8).after, (1, 2, 100))] == [0, 2, 8]
