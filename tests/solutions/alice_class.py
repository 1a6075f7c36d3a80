"""Alice's game as a TopCoder class."""

from math import isqrt


class AliceGame:
    def findMinimumValue(self, x, y):
        n = isqrt(x + y)
        if n * n != x + y or 2 in (x, y):
            return -1
        k = n - isqrt(y)
        return k + (k + x) % 2
