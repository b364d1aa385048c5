import html
import json
import os
import re
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
).split()
# The report may run no script, so a page around it takes the measures. A frame inherits its colour scheme.
FRAMES = """<!doctype html>
<iframe src="page.html" style="width: 1100px; color-scheme: light"></iframe>
<iframe src="page.html" style="width: 340px; color-scheme: dark"></iframe>
<script>
onload = () => document.body.textContent = JSON.stringify(Array.from(frames, frame => {
  const page = frame.document, all = selector => [...page.querySelectorAll(selector)];
  all("details").forEach(each => each.open = true);
  return {
    background: frame.getComputedStyle(page.body).backgroundColor,
    spills: [page.documentElement, ...all(".card")].filter(x => x.scrollWidth > x.clientWidth).length,
    bars: all(".bar .failures").map(each => each.getBoundingClientRect().height > 10),
    ran: "ran" in frame,
  };
}));
</script>"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


def test_it_draws_wide_and_light_and_narrow_and_dark_and_would_run_no_script(hostile, report, tmp_path):
    slipped_in = report().source.replace("</main>", "</main><script>ran = true</script>")
    (tmp_path / "page.html").write_text(slipped_in, encoding="utf-8")
    (tmp_path / "frames.html").write_text(FRAMES)
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    options = [*FLAGS, *["--no-sandbox"] * as_root, f"--user-data-dir={tmp_path / 'browser'}"]
    command = [CHROMIUM, *options, (tmp_path / "frames.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    wide, narrow = json.loads(html.unescape(re.search(r"<body>(.*)</body>", shown, re.S)[1]))
    sound = {"spills": 0, "bars": [True, True], "ran": False}
    assert wide == sound | {"background": "rgb(247, 247, 245)"}
    assert narrow == sound | {"background": "rgb(18, 20, 23)"}
