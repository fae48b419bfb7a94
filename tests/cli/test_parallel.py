import threading
from concurrent.futures import ThreadPoolExecutor

from support import PATIENCE

from gridclaim.batch.parallel import in_order


def test_a_result_does_not_wait_for_a_slow_item_behind_it():
    delivered = threading.Event()
    with ThreadPoolExecutor(1) as executor:
        results = in_order(executor, lambda item: item == 0 or delivered.wait(PATIENCE), range(20), 8)
        assert next(results)
        delivered.set()
        assert list(results) == [True] * 19
