"""Headless Chromium and Firefox, for pages that are opened from disk."""
import base64
import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

from support import ROOT, need

HOSTILE = """<img src=x onerror=alert(1)>&amp;"']]></script>@$&"""
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((element) => element.checkVisibility())"
STARTED = ".viewer.ready, .slide.shown, #shown, .link"


def start_chromium(profile):
    need("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "window-size=1400,900", f"user-data-dir={profile}"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)


def start_firefox(profile):
    driver = shutil.which("geckodriver") or shutil.which("geckodriver", path=ROOT / "build-tools/geckodriver/bin")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not driver or not program:
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for argument in ("--headless", "--width=1400", "--height=900"):
        options.add_argument(argument)
    options.set_preference("network.dns.disabled", True)
    for feature in ("network.captive-portal-service.enabled", "network.connectivity-service.enabled",
                    "datareporting.healthreport.uploadEnabled", "app.normandy.enabled", "dom.push.connection.enabled",
                    "browser.region.update.enabled", "media.gmp-manager.updateEnabled"):
        options.set_preference(feature, False)
    environment = {**os.environ, "HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    service = FirefoxService(driver, log_path=str(profile / "log"), env=environment)
    return webdriver.Firefox(service=service, options=options)


class Page:
    """What a reader does and sees."""

    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def open(self, path, address=""):
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + address)
        self.wait_for_start()

    def embed(self, path, address="", width=1300, height=700, scheme="light"):
        """In a frame, which can be narrower than a window and has a colour scheme of its own."""
        host = self.folder / "host.html"
        host.write_text(f'<!DOCTYPE html><iframe src="{path.as_uri()}{address}" width="{width}" height="{height}" '
                        f'style="border:0;color-scheme:{scheme}"></iframe>')
        self.prefer(scheme)
        self.driver.get(host.as_uri())
        self.driver.switch_to.frame(0)
        self.wait_for_start()

    def prefer(self, scheme):
        if self.driver.name == "chrome":
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                        {"features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def wait(self, condition):
        return WebDriverWait(self.driver, 20, poll_frequency=0.02).until(lambda _: condition())

    def wait_for_start(self):
        self.wait(lambda: self.run("return document.querySelector(arguments[0]) !== null", STARTED))
        self.run("window.errors ??= []; addEventListener('error', (event) => errors.push(event.message))")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector):
        return self.run(f"return {SHOWN}.map((element) => element.textContent.trim())", selector)

    def attributes(self, selector, name):
        return self.run(f"return {SHOWN}.map((element) => element.getAttribute(arguments[1]))", selector, name)

    def box(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def style(self, selector, name):
        return self.run("return getComputedStyle(document.querySelector(arguments[0]))[arguments[1]]", selector, name)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def push(self, label):
        self.driver.find_element(By.XPATH, f"//button[.='{label}']").click()

    def follow(self, selector):
        address = self.run("return location.pathname")
        self.click(selector)
        self.wait(lambda: self.run("return location.pathname") != address)
        self.wait_for_start()

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    @property
    def address(self):
        return self.run("return location.hash")

    def printed(self):
        """The text of the page on paper."""
        path = self.folder / "printed.pdf"
        path.write_bytes(base64.b64decode(self.driver.print_page()))
        return subprocess.check_output(["pdftotext", "-raw", path, "-"], text=True)


@pytest.fixture(scope="session")
def drivers(tmp_path_factory):
    """Starts each browser when it is first wanted."""
    started = {}

    def get(name):
        if name not in started:
            started[name] = {"chromium": start_chromium, "firefox": start_firefox}[name](tmp_path_factory.mktemp(name))
        return started[name]

    yield get
    for driver in started.values():
        driver.quit()


def visit(driver, folder):
    """A page that must have no script error or failed load to tell of afterwards."""
    page = Page(driver, folder)
    page.prefer("light")
    yield page
    assert page.run("return window.errors ?? []") == []
    assert driver.name != "chrome" or driver.get_log("browser") == []


@pytest.fixture(params=["chromium", "firefox"])
def page(request, drivers, tmp_path):
    yield from visit(drivers(request.param), tmp_path)


@pytest.fixture
def chromium(drivers, tmp_path):
    """For tests that are not about the browser."""
    yield from visit(drivers("chromium"), tmp_path)
