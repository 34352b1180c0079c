"""Headless Chromium, for the tests of pages."""

import os
import shutil

import pytest

_FLAGS = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
)


def need(present, what):
    """Skip a test that lacks something, except where every test must run."""
    if not present:
        (pytest.fail if os.environ.get("WHYDOKU_SKIP_NOTHING") else pytest.skip)(f"needs {what}")


def chromium():
    """A browser, to use in a `with`."""
    program, driver = (
        shutil.which("chromium") or shutil.which("chromium-browser"),
        shutil.which("chromedriver"),
    )
    need(program and driver, "chromium and chromedriver on PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*_FLAGS.split(), "disable-sync", "force-prefers-reduced-motion", *["no-sandbox"] * root]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))
