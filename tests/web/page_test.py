"""The page, in Chromium. Each test leaves a screenshot in $SCREENSHOTS."""

import os
import shutil
import subprocess
import unittest

from playwright.sync_api import expect, sync_playwright
from running import REFEREE, server

expect.set_options(timeout=60_000)
MARKUP = "<img src=x onerror=alert(1)>"


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        _, port = cls.enterClassContext(server("serve"))
        cls.url = f"http://127.0.0.1:{port}/"
        playwright = cls.enterClassContext(sync_playwright())
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

    def setUp(self):
        self.page = self.browser.new_page(
            viewport={"width": 1280, "height": 720},
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", self.hear)
        self.page.on("request", self.see)
        self.page.goto(self.url)
        self.shows("#formula", "n % 7 in {0, 2}")

    def hear(self, message):
        # A request may be stale before the page has dropped it.
        if message.type == "error" and "409" not in message.text:
            self.faults.append(message.text)

    def see(self, request):
        if not request.url.startswith((self.url, "data:")):
            self.faults.append(request.url)

    def tearDown(self):
        self.page.screenshot(path=f"{os.environ['SCREENSHOTS']}/{self._testMethodName}.png")
        self.page.close()
        self.assertEqual(self.faults, [])

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def write(self, rules):
        self.page.click(".CodeMirror")
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(rules)

    def test_first_sight(self):
        self.shows("#formula .badge", "proved")
        self.shows("#samples .badge", "agrees")
        expect(self.page.locator("#table button.loss").nth(2)).to_have_text("7")
        self.page.get_by_label("n = 10: win").click()
        expect(self.page.locator(".moves .loss")).to_have_text(["9", "7"])
        self.page.wait_for_function("() => document.querySelector('#position img').naturalWidth")

    def test_play_from_the_catalogue(self):
        self.page.select_option("#catalogue", "wythoff")
        self.page.get_by_label("a = 3, b = 4: win").click()
        self.page.locator(".moves").get_by_text("(2, 4)").click()
        self.shows(".played", "throws the win away. referee played (2, 1)")
        self.page.click("#back")
        self.shows(".now", "(3, 4)")
        self.page.uncheck("#replies")
        self.page.locator(".moves .loss").click()
        self.shows(".now", "The second player moves, and will lose")

    def test_lists_scores_and_typed_cases(self):
        self.page.select_option("#catalogue", "cf/1373B")
        self.page.locator("#table").get_by_text("0011", exact=True).click()
        self.shows(".now", "will lose")
        self.write("state n; move n - 1 scoring 1; move n - 2 scoring 3")
        self.page.fill("#case", "3")
        self.page.press("#case", "Enter")
        self.shows(".now", "the value 2")

    def test_constants_can_be_chosen(self):
        self.write("read n in 1..1e9, k in 1..1e9; state n; move n - j for j in 1..k")
        self.page.get_by_label("k = ", exact=True).fill("4")
        self.page.keyboard.press("Enter")
        self.shows("#formula", "n % 5 == 0")
        expect(self.page.locator("#table button.loss").nth(1)).to_have_text("5")

    def test_mistakes_are_marked_in_place(self):
        self.write('state heap\nprint "😀", "b"; move haep - 1')
        expect(self.page.locator(".mistaken")).to_have_text("haep")
        self.shows("#mistake", "did you mean 'heap'")
        self.write('state n; move n - 1\nsample "1" gives "Second"')
        self.shows("#samples .badge", "differs")
        expect(self.page.locator(".mistaken")).to_have_text("sample")
        self.write("state n; move n - 1")
        self.shows("#formula", "n % 2")
        expect(self.page.locator(".mistaken")).to_have_count(0)

    def test_an_edit_does_not_wait_for_stale_work(self):
        with self.page.expect_request("**/api/formula"):
            self.write("state n; move n - k scoring n * n % 1009 for k in 1..2")
        with self.page.expect_event("requestfailed"):
            self.write("state n; move n - k for k in 1..2")
        self.shows("#formula", "n % 3 == 0")

    def test_the_program_is_copied_and_the_rules_are_saved(self):
        rules = "state n; move n - k for k in 1..2"
        self.write(rules)
        self.page.click("#write")
        self.page.click("#copy")
        self.shows("#copy", "Copied")
        emitted = subprocess.check_output([REFEREE, "emit", "-e", rules], text=True)
        self.assertEqual(self.page.evaluate("navigator.clipboard.readText()"), emitted)
        with self.page.expect_download() as saving:
            self.page.click("#save")
        self.assertEqual(saving.value.suggested_filename, "rules.game")
        self.assertEqual(saving.value.path().read_text(), rules)

    def test_text_stays_text(self):
        self.write(
            f'# {MARKUP}\nread s[1..3] in "<b>"; state s[]; move s[1:] if len(s) > 0\n'
            f'print "{MARKUP}", "B"; sample "<b>" gives "{MARKUP}"'
        )
        self.page.locator("#table").get_by_text("<b>", exact=True).click()
        self.page.click("#write")
        for selector in ("#table", "#samples", "#program"):
            self.shows(selector, MARKUP)
        self.shows(".now", "<b>")
        expect(self.page.locator("b, img[onerror]")).to_have_count(0)


if __name__ == "__main__":
    unittest.main()
