import asyncio
import gc
import weakref

from gridclaim.app import garbage


class Knot:
    def __init__(self):
        self.itself = self


def test_cycles_are_spared_in_a_crowd_and_collected_when_it_has_gone(monkeypatch):
    monkeypatch.setattr(garbage, "_SECONDS", 0)
    connections = 1000

    async def turns():
        for _ in range(2 * garbage._TURNS_BETWEEN_COUNTS):
            await asyncio.sleep(0)

    async def crowd_and_leave():
        nonlocal connections
        collecting, knot = asyncio.create_task(garbage.collect_sparingly(lambda: connections)), Knot()
        await turns()
        alive, knot = weakref.ref(knot), None
        gc.collect()
        assert alive()
        connections = 0
        await turns()
        assert not alive()
        collecting.cancel()

    asyncio.run(crowd_and_leave())
    assert gc.get_freeze_count() == 0


def test_a_crowd_that_stays_has_its_cycles_collected_once_the_heap_has_doubled(monkeypatch):
    monkeypatch.setattr(garbage, "_SECONDS", 0)
    monkeypatch.setattr(garbage, "_GROWTH", 1.001)

    async def litter():
        collecting = asyncio.create_task(garbage.collect_sparingly(lambda: 1000))
        for _ in range(3):
            await asyncio.sleep(0)
        knots = [Knot() for _ in range(50_000)]
        await asyncio.sleep(0)
        alive, knots = weakref.ref(knots[0]), None
        for _ in range(2 * garbage._TURNS_BETWEEN_COUNTS):
            await asyncio.sleep(0)
        collecting.cancel()
        return alive()

    assert asyncio.run(litter()) is None
