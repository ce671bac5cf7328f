"""Take the README's picture of the page, showing the drawn sample. Needs Chromium."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def main() -> None:
    command = [sys.executable, "-m", "setvision", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            link = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1120, "height": 620})
                page.goto(link)
                page.click("#sample")
                page.click("#show-all")
                page.wait_for_timeout(1000)
                page.screenshot(path=Path(__file__).parents[1] / "docs" / "page.jpg", quality=88)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
