import os
import shutil

import pytest

NOTE = r"""
# Sums <script>window.hacked = true</script>

It costs $5 and $10. We know that $2 + 2 = 4$.

$$
\begin{aligned}
s &= (a+b)^2 \\
  &= a^2 - 2ab + b^2
\end{aligned}
$$

$\href{https://example.invalid}{x} = \text{</span><img src=x onerror="window.hacked = true">}$
"""


def test_the_page_colours_each_sign_and_keeps_text_as_text(workspace):
    if not shutil.which("chromium") and not os.environ.get("CI"):
        pytest.skip("needs chromium")
    from playwright.sync_api import sync_playwright

    workspace.write("note.md", NOTE)
    assert workspace.boxproof("check", "note.md", "--out", "page.html").returncode == 1
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((workspace.root / "page.html").as_uri())
        assert [page.locator(f".katex .{verdict}").count() for verdict in ("proved", "given", "refuted")] == [1, 1, 1]
        assert "a sign is wrong" in page.locator(".label.fails").inner_text()
        assert "It costs $5 and $10." in page.locator("article").inner_text()
        assert page.locator("article a, article img").count() == 0
        assert not page.evaluate("window.hacked")


def test_the_page_never_replaces_a_users_file(workspace):
    workspace.write("note.md", NOTE)
    mine = workspace.write("page.html", "mine")
    assert workspace.boxproof("check", "note.md", "--out", "page.html").returncode == 2
    assert mine.read_text() == "mine"
