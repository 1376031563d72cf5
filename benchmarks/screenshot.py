"""Takes the picture of the explorer that the README shows. It needs Playwright and Chromium.

python benchmarks/screenshot.py docs/explorer.png
"""

import argparse
import shutil

from playwright.sync_api import sync_playwright
from running_server import server

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("output")
    parser.add_argument("--passage", default="Mixed genders")
    parser.add_argument("--pronoun", type=int, default=6, help="Its number, from 1.")
    parser.add_argument("--view", choices=("text", "scene", "rewrite"), default="text")
    parser.add_argument("--theme", choices=("light", "dark"), default="dark")
    options = parser.parse_args()

    with server() as (_, port), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(
            viewport={"width": 1320, "height": 766},
            device_scale_factor=1.125,
            color_scheme=options.theme,
            reduced_motion="reduce",
        )
        page.goto(f"http://127.0.0.1:{port}/")
        page.select_option("#passage", options.passage)
        page.wait_for_selector("main[aria-busy=false]")
        page.locator(".passage .pronoun").nth(options.pronoun - 1).dispatch_event("click")
        page.wait_for_selector("main[aria-busy=false]")
        page.dispatch_event(f"#tab-{options.view}", "click")
        page.screenshot(path=options.output, animations="disabled")


if __name__ == "__main__":
    main()
