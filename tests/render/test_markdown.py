import re

from markdown_it import MarkdownIt

from boxproof.render.folder import rendered

LINK = r"\]\(([\w.-]+\.(?:md|svg))?(?:#([\w.]+))?\)"


def pages(collection, **options):
    files = rendered(collection, "md", **options)
    return {name: content.decode() for name, content in files.items() if name.endswith(".md")}


def test_each_result_has_one_box_and_nothing_else_has(statistics):
    written = pages(statistics)
    for topic in statistics.topics:
        assert written[f"{topic.name}.md"].count(r"\boxed") == len(topic.results)


def test_every_link_and_image_leads_somewhere(statistics):
    files = rendered(statistics, "md")
    links = [(name, *link) for name, text in pages(statistics).items() for link in re.findall(LINK, text)]
    assert len(links) > 100
    for name, target, anchor in links:
        assert not anchor or f'id="{anchor}"' in files[target or name].decode()
        assert (target or name) in files


def test_hypotheses_and_approximations_stand_below_the_box(statistics):
    written = pages(statistics)
    assert re.search(r"\*\*Given\*\* .*\$0 \\lt p \\lt 1\$\. `wilson.quadratic`", written["wilson.md"])
    assert "the approximation for $v$. `wald.interval`" in written["wald.md"]


def test_markdowns_own_rules_leave_inline_maths_whole(statistics):
    for text in pages(statistics).values():
        prose = re.sub(r"\$\$\n.*?\n\$\$", "", text, flags=re.DOTALL)
        html = MarkdownIt().render(prose)
        assert re.findall(r"\$[^$]+\$", html) == re.findall(r"\$[^$]+\$", prose)


def test_prose_stays_text(awkward):
    html = MarkdownIt().render(pages(awkward)["awkward.md"])
    assert not re.search("<(script|img|i|b)[ >]", html)
    assert "50% of a_b &amp; c #1" in html
    assert "&lt;script&gt;window.hacked = 1&lt;/script&gt; at $5 and $10" in html
    assert "<code>&lt;b&gt;$x$ &amp; y&lt;/b&gt;</code>" in html
    assert "<code>indented &lt;code&gt; 5% $y$" in html


def test_jekyll_gets_double_dollars_and_no_liquid(awkward):
    written = pages(awkward, jekyll=True)
    page = written["awkward.md"]
    assert page.startswith('---\ntitle: "Costs & 100% of_it"\n---\n{% raw %}')
    assert page.count("{% endraw %}") == 1
    assert r"for $$x \lt 1$$ & more" in page
    assert "(awkward.html)" in written["index.md"]
