"""A priority queue for compiled code, which cannot allocate. Its array's first number is its size."""

from game.base.compile import helper
from game.prover.perches import Numbers

ITEM_BITS = 22


@helper
def push(heap: Numbers, cost: int, item: int) -> None:
    heap[0] += 1
    place, entry = heap[0], cost << ITEM_BITS | item
    while place > 1 and heap[place // 2] > entry:
        heap[place] = heap[place // 2]
        place //= 2
    heap[place] = entry


@helper
def pop(heap: Numbers) -> tuple[int, int]:
    """The least cost, and its item."""
    least, last, place = heap[1], heap[heap[0]], 1
    heap[0] -= 1
    while 2 * place <= heap[0]:
        child = 2 * place + (2 * place < heap[0] and heap[2 * place + 1] < heap[2 * place])
        if heap[child] >= last:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return least >> ITEM_BITS, least & (1 << ITEM_BITS) - 1
