"""Takes the dashboard's screenshots from the running lake, which needs the real mef_irpef."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from mapslake.airflow.configuration import list_passwords
from mapslake.airflow.server import AirflowServer
from mapslake.settings import Settings

IRPEF = "/mapslake/datasets/mef_irpef"
SHOTS = {
    "overview": ("/mapslake/", "light"),
    "map": (f"{IRPEF}/figures?variable=reddito_medio", "dark"),
    "trace": (f"{IRPEF}/trace?variable=contribuenti&code=037061&period=2011", "light"),
}

airflow = AirflowServer(Settings.from_environment())
if not airflow.is_up():
    sys.exit("Airflow is not running. Start it with `mapslake up`.")

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(
        base_url=airflow.address, locale="en-GB", viewport={"width": 1360, "height": 920}
    )
    page.set_default_timeout(120_000)
    page.goto("/")
    page.locator("input[name=username]").fill("admin")
    page.locator("input[name=password]").fill(list_passwords(airflow.settings)["admin"])
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Lake", exact=True).click()
    page.frame_locator("iframe").locator("#datasets").wait_for()
    for name, (path, scheme) in SHOTS.items():
        page.emulate_media(color_scheme=scheme)
        assert page.frames[1].goto(airflow.address + path).ok, f"{path} has nothing to show"
        image = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
        small = image.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
        small.save(Path(__file__).with_name(f"{name}.png"), optimize=True)
