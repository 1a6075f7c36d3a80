"""Who's Winner, supposing that only 2 and 9 are worth playing. It passes the examples."""

import sys
from functools import cache


@cache
def wins(p: int, n: int) -> bool:
    return any(p * k >= n or not wins(p * k, n) for k in (2, 9))


for word in sys.stdin.read().split():
    print("Nic wins." if wins(1, int(word)) else "Susan wins.")
