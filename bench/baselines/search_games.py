"""The searches of search_*.cpp with functools.cache. Usage: search_games.py GAME < INPUT."""

import sys
import threading
from collections.abc import Callable
from functools import cache
from math import isqrt

# Plain loops throughout: any() over a generator would be slower.


@cache
def wythoff(a: int, b: int) -> bool:
    for k in range(1, a + 1):
        if not wythoff(a - k, b):
            return True
    for k in range(1, b + 1):
        if not wythoff(a, b - k):
            return True
    for k in range(1, min(a, b) + 1):
        if not wythoff(a - k, b - k):
            return True
    return False


@cache
def kiki(n: int, m: int) -> bool:
    return (
        (n > 1 and not kiki(n - 1, m))
        or (m > 1 and not kiki(n, m - 1))
        or (n > 1 and m > 1 and not kiki(n - 1, m - 1))
    )


@cache
def cutting(w: int, h: int) -> int:
    seen = {cutting(a, h) ^ cutting(w - a, h) for a in range(2, w // 2 + 1)}
    seen |= {cutting(w, a) ^ cutting(w, h - a) for a in range(2, h // 2 + 1)}
    g = 0
    while g in seen:
        g += 1
    return g


@cache
def divisor(n: int) -> bool:
    for d in range(1, min(n - 1, isqrt(n)) + 1):
        if n % d == 0 and (not divisor(n - d) or (d > 1 and not divisor(n - n // d))):
            return True
    return False


@cache
def fibonacci(x: int, cap: int) -> bool:
    for k in range(1, cap + 1):
        if not fibonacci(x - k, min(x - k, 2 * k)):
            return True
    return False


@cache
def powers(n: int) -> bool:
    p = 1
    while p <= n:
        if not powers(n - p):
            return True
        p *= 2
    return False


def from_below(wins: Callable[[int], bool], n: int) -> bool:
    """Solves smaller heaps first, which keeps the recursion shallow."""
    for warm in range(1, n, 500):
        wins(warm)
    return wins(n)


def fibonacci_opening(n: int) -> bool:
    for warm in range(2, n, 500):
        fibonacci(warm, 2)
    return fibonacci(n, n - 1)


GAMES: dict[str, Callable[[list[int]], int]] = {
    "wythoff": lambda case: wythoff(*case),
    "kikis-game": lambda case: kiki(*case),
    "cutting-game": lambda case: cutting(*case),
    "divisor-game": lambda case: from_below(divisor, case[0]),
    "fibonacci-nim": lambda case: fibonacci_opening(case[0]),
    "powers-of-two": lambda case: from_below(powers, case[0]),
}


def solve(game: Callable[[list[int]], int]) -> None:
    for line in sys.stdin:
        print("First" if game([int(word) for word in line.split()]) else "Second")


if __name__ == "__main__":
    sys.setrecursionlimit(1_000_000)
    threading.stack_size(512 << 20)
    search = threading.Thread(target=solve, args=(GAMES[sys.argv[1]],))
    search.start()
    search.join()
