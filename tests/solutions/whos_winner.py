"""Who's Winner with a loop."""

import sys

for word in sys.stdin.read().split():
    n, p = int(word), 1
    while p * 18 < n:
        p *= 18
    print("Nic wins." if p * 9 >= n else "Susan wins.")
