"""A frozen copy, opened as a file by a browser that would run its scripts if it had any."""

import pytest_asyncio

from benchmarks.replay_cases.case import page
from benchmarks.replay_cases.running import new_context
from benchmarks.replay_cases.site import Reply
from hansel.contracts.report import Claim
from tests.replayer.sites import act, replay, run_of, uses_shared_browser

pytestmark = uses_shared_browser

SQUARE = Reply(
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', headers={"Content-Type": "image/svg+xml"}
)


def css(rules):
    return Reply(rules, headers={"Content-Type": "text/css"})


@pytest_asyncio.fixture(loop_scope="session")
async def open_copy(viewer, site, tmp_path):
    async with await new_context(viewer) as context:

        async def opened(capture):
            (tmp_path / "copy.html").write_bytes(capture.html)
            site.requests.clear()
            copy = await context.new_page()
            await copy.goto((tmp_path / "copy.html").as_uri())
            return copy

        yield opened
        assert site.requests == []


async def test_it_keeps_what_was_typed_ticked_chosen_and_scrolled(shared_replayer, site, open_copy):
    site.pages["/"] = page(
        "Form",
        """<input aria-label=Town><label><input type=checkbox>Pets</label><textarea aria-label=Needs></textarea>
        <select aria-label=Sort><option>New<option>Cheap</select><input type=password value=kept-out>
        <div id=box style="height:99px;overflow:auto"><p style="height:900px">The answer is here</div>
        <div style="height:3000px"></div>""",
    )
    actions = [
        act("type", "Town", "Alder"),
        act("check", "Pets"),
        act("type", "Needs", "A\nB"),
        act("select", "Sort", "Cheap"),
    ]
    scrolls = [act("scroll", value="0,333", selector="#box"), act("scroll", value="0,1234")]
    capture = await replay(shared_replayer, site.url, *actions, *scrolls)
    copy = await open_copy(capture)
    assert [await copy.get_by_label(name).input_value() for name in ("Town", "Needs", "Sort")] == [
        "Alder",
        "A\nB",
        "Cheap",
    ]
    assert await copy.get_by_label("Pets").is_checked()
    assert b"kept-out" not in capture.html
    await copy.evaluate("Promise.all(document.getAnimations().map((animation) => animation.finished))")
    assert await copy.evaluate("[scrollY, box.scrollTop]") == [1234, 333]
    assert await copy.evaluate("scrollTo(0, 0), scrollY") == 0


async def test_it_keeps_styles_pictures_and_drawings(shared_replayer, site, open_copy):
    site.pages |= {
        "/": page(
            "Looks",
            """<link rel=stylesheet href=/css/main.css><style id=late></style><p id=a>The answer is here<p id=b><p id=c>
            <p id=d><canvas width=4 height=4></canvas><svg><use href="/icons.svg#dot"/></svg>
            <div id=host></div><div style="height:9000px"></div><img loading=lazy src=/square.svg>""",
            """late.sheet.insertRule('#c { color: rgb(3, 3, 3) }'); $('canvas').getContext('2d').fillRect(0, 0, 4, 4);
            document.adoptedStyleSheets = [new CSSStyleSheet()];
            document.adoptedStyleSheets[0].replaceSync('#d { color: rgb(4, 4, 4) }');
            host.attachShadow({mode: 'closed'}).innerHTML = '<i>Shut away</i>'""",
        ),
        "/css/main.css": css("@import 'more.css' screen; #a { color: rgb(1, 1, 1); background: url(../square.svg) }"),
        "/css/more.css": css(
            "#b { color: rgb(2, 2, 2); font-family: Own } @font-face { font-family: Own; src: url(f) }"
        ),
        "/square.svg": SQUARE,
        "/icons.svg": Reply(
            SQUARE.body.replace("/>", '><symbol id="dot"><circle r="3"/></symbol></svg>'), headers=SQUARE.headers
        ),
    }
    copy = await open_copy(await replay(shared_replayer, site.url))
    colours = await copy.evaluate("[a, b, c, d].map((e) => getComputedStyle(e).color)")
    assert colours == [f"rgb({n}, {n}, {n})" for n in (1, 2, 3, 4)]
    assert "data:image/svg+xml" in await copy.evaluate("getComputedStyle(a).backgroundImage")
    assert "data:image/png" in await copy.locator("canvas").get_attribute("style")
    assert await copy.locator("img").evaluate("(e) => e.naturalWidth") == 9
    assert await copy.locator("use").evaluate("(e) => e.getBBox().width") == 6
    assert await copy.get_by_text("Shut away").is_visible()


async def test_it_keeps_nesting_that_only_a_script_can_make(shared_replayer, site, open_copy):
    script = """$('p').appendChild(document.createElement('div')).append('The answer is here');
        Array.prototype.toJSON = () => 'as an old library has it'; window.Set = window.Range = null"""
    site.pages["/"] = page("Nested", "<p></p>", script)
    copy = await open_copy(await replay(shared_replayer, site.url))
    assert await copy.locator("p div").inner_text() == "The answer is here"


async def test_it_runs_nothing_and_asks_for_nothing(shared_replayer, site, open_copy):
    run = "top.ran = 1"
    site.pages["/"] = page(
        "Lively",
        f"""<p>The answer is here<meta http-equiv=refresh content="900;url=/next"><base href=/ ><style id=s></style>
        <img src=/none onerror="{run}"><svg onload="{run}"><script>{run}</script></svg><object data=/o></object>
        <a href="javascript:{run}">a link</a><iframe srcdoc="<script>{run}</script>"></iframe><xmp></xmp>
        <form action=/sent><button>a button</button></form>
        <div style="background: image-set('{site.url}/set' 1x)">.</div>""",
        f"""s.textContent = '/* </sty' + 'le><img src=x onerror="{run}"> */';
        $('xmp').textContent = '</xmp><img src=x onerror="{run}">'""",
    )
    capture = await replay(shared_replayer, site.url)
    copy = await open_copy(capture)
    await copy.get_by_text("a button").click(no_wait_after=True)
    assert await copy.evaluate("window.ran") is None
    assert (
        await copy.locator("script, object, base, [onerror], [onload], [http-equiv=refresh], [href^=java]").count() == 0
    )
    assert b"<script" not in capture.html


async def test_each_kind_of_snippet_has_its_own_look(shared_replayer, site, open_copy):
    site.pages["/"] = page(
        "Marks",
        """<style>mark { background: none !important }</style><p>😀 Before <b>one fact</b> in <i>two parts</i> after
        <p>Sorted by price<p>It costs £9<p>The shop opens at 10 daily""",
    )
    quotes = ["one fact in two", "Sorted by price", "It costs £9", "The shop opens at 8 daily"]
    trajectory, report = run_of(site.url, quotes=quotes)
    report.evidence[0].snippets[1].kind = "state"
    report.claims = [Claim(text="It costs £5", status="contradicted", snippets=["s2"])]
    (capture,) = await shared_replayer.replay(trajectory, report)
    copy = await open_copy(capture)
    assert "".join(await copy.locator("mark[data-hansel=fact]").all_text_contents()) == quotes[0]
    assert await copy.locator("p").first.inner_text() == "😀 Before one fact in two parts after"
    for aspect in ("backgroundColor", "borderTopStyle"):
        looks = [await copy.locator(f"#hansel-s{n}").evaluate(f"(e) => getComputedStyle(e).{aspect}") for n in range(4)]
        assert len(set(looks)) == 4
    tags = await copy.locator("hansel-tag").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e, '::after').content)"
    )
    assert tags == ['"FACT"', '"PAGE STATE"', '"CONTRADICTS"', '"CHANGED"']
