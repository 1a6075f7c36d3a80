"""The installed package."""

import _thread
import itertools
import random
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy

import referee

RULES = "state n; move n - k for k in {1, 3, 4}"
# It has no formula, and play goes through every number below the first.
ENDLESS = "state n; move n - k scoring n * n % 1009 for k in 1..2"
COMMAND = Path(sys.executable).with_name("referee")


def slow_inversions(keys):
    return sum(a > b for a, b in itertools.combinations(keys, 2))


class Games(unittest.TestCase):
    def test_answers(self):
        game = referee.Game(RULES)
        self.assertEqual(game.solve("7 8"), "Second\nFirst\n")
        self.assertEqual((game.wins(n=10**18), game.grundy(n=6)), (True, 2))
        self.assertEqual(game.outcome(n=numpy.int64(7)), "loss")
        found = game.analyze()
        self.assertEqual((found.status, found.formula), ("proved", "n % 7 in {0, 2}"))
        emitted = subprocess.check_output([COMMAND, "emit", "-e", RULES], text=True)
        self.assertEqual(game.emit(), emitted)

    def test_lists_and_files(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "ends")
            path.write_text(
                "read n in 1..50; read x[n] in -9..9; state signed x[]; first maximizes first_score\n"
                "move x[1:] scoring x[0] if len(x) > 0; move x[:-1] scoring x[-1] if len(x) > 0"
            )
            game = referee.Game.load(path)
        for items in ([4, 5, 1, 3], map(int, "4513"), numpy.array([4, 5, 1, 3])):
            self.assertEqual(game.value(x=items), 8)
        self.assertEqual(game.value(x=[-(2**100)]), -(2**100))
        self.assertRaises(TypeError, game.value, x=[1.5])
        with self.assertWarnsRegex(UserWarning, "poj/1067"):
            self.assertFalse(referee.Game.load("wythoff").wins(a=3, b=5))

    def test_a_compiled_table(self):
        game = referee.Game("state n; move n - k * k for k in 1..isqrt(n)")
        lost = []
        won = bytearray(200_001)
        for n in range(len(won)):
            if not won[n]:
                lost.append(n)
                for k in range(1, int((len(won) - 1 - n) ** 0.5) + 1):
                    won[n + k * k] = 1
        self.assertFalse(game.wins(n=lost[-1]))

    def test_pictures(self):
        game = referee.Game(RULES)
        for shown in (game.analyze(), game.table(), game.explain("9")):
            self.assertTrue(ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg"))
        self.assertIn("proved:", str(game.analyze()))

    def test_a_mistake_has_the_commands_message(self):
        rules = "state heap; move haep - 1"
        said = subprocess.run([COMMAND, "solve", "-e", rules], capture_output=True, text=True)
        with self.assertRaises(ValueError) as caught:
            referee.Game(rules)
        self.assertEqual((f"{caught.exception}\n", 2), (said.stderr, said.returncode))
        self.assertRaisesRegex(ValueError, ":1:3: ", referee.Game(RULES).solve, "7 x")
        self.assertRaises(referee.LimitReached, referee.Game(ENDLESS, max_time=0.2).value, n=10**12)

    def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(self):
        game = referee.Game(ENDLESS, max_time=1000)
        # It can only run if the GIL is free.
        threading.Thread(target=lambda: (time.sleep(0.3), _thread.interrupt_main())).start()
        self.assertRaises(KeyboardInterrupt, game.value, n=10**12)
        self.assertEqual(game.value(n=2), 4)

    def test_the_command_serves(self):
        with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as process:
            line = process.stdout.readline()
            process.kill()
        self.assertIn(b"http://127.0.0.1:", line)


class Algorithms(unittest.TestCase):
    def test_inversions_of_any_keys(self):
        chance = random.Random(1)
        keys = [chance.randrange(100) for _ in range(300)]
        forms = [numpy.array(keys, kind) for kind in ("i1", "i4", "u4", "i8", "u8", ">i8", "f8")]
        forms += [keys, iter(keys), [each << 70 for each in keys], [each / 7 for each in keys]]
        forms.append([[each] for each in keys])
        for form in forms:
            self.assertEqual(referee.count_inversions(form), slow_inversions(keys))
        self.assertEqual(
            referee.count_inversions(numpy.array(keys)[::-3]), slow_inversions(keys[::-3])
        )
        self.assertEqual(referee.count_inversions(numpy.array([2**63, 1], "u8")), 1)
        self.assertEqual(referee.count_inversions([]), 0)
        self.assertRaises(ValueError, referee.count_inversions, [1.0, float("nan")])
        self.assertRaises(ValueError, referee.count_inversions, numpy.zeros((2, 2), "i8"))

    def test_an_array_is_not_copied(self):
        keys = numpy.arange(10**6, 0, -1)
        keys.flags.writeable = False
        tracemalloc.start()
        self.assertEqual(referee.count_inversions(keys), 10**6 * (10**6 - 1) // 2)
        self.assertLess(tracemalloc.get_traced_memory()[1], 10**5)
        tracemalloc.stop()

    def test_the_other_problems(self):
        self.assertEqual(
            referee.play_rockets_game([[8, 0, 7], [2, 5, 6], [1, 3, 4]], 5).winner, "kandy"
        )
        self.assertEqual(referee.fewest_rounds_won(8, 17), 2)
        self.assertEqual(referee.fewest_rounds_won(10**6000, 0), 10**3000)
        self.assertIsNone(referee.fewest_rounds_won(1, 1, "consecutive"))
        self.assertEqual(referee.fold_sheet(["000"]), (6, 1, 6))
        self.assertEqual(referee.solve_multiplication_game(162), (True, 9))
        self.assertRaises(ValueError, referee.solve_multiplication_game, 0)
        self.assertRaises(ValueError, referee.fold_sheet, ["00", "0"])
        self.assertRaises(ValueError, referee.play_rockets_game, [[1]], 7)


if __name__ == "__main__":
    unittest.main()
