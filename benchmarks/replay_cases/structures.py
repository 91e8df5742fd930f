"""Pages that get in the way: banners, late and endless content, frames and shadow roots."""
# ruff: noqa: E501 (a line break would change the pages)

from benchmarks.replay_cases.case import Case, do, first, page, shop
from benchmarks.replay_cases.controls import CHEAPEST, SORT
from benchmarks.replay_cases.site import Asked, Reply, redirect

COVER = "position:fixed;inset:0;background:#eee;padding:20%"
CONSENT = f"""<div id=c style="{COVER}">We use cookies to measure visits.
  <button onclick="$('#c').remove()">Accept all</button> <button onclick="$('#c').remove()">Reject all</button></div>"""
BUTTON = "<button id=b onclick='show({order: 1})'>Cheapest first</button>"
CLICK = [do("click", "#b", role="button", name="Cheapest first")]
FEED = """let n = 0; const more = () => { for (const end = n + 15; n < end && n < 150; ) $('#feed').insertAdjacentHTML('beforeend',
    `<p style="height:60px">Sighting ${++n}: ${n * 7 % 31 + 2} geese near marker ${900 - n}</p>`) }; more();"""
ON_END = "new IntersectionObserver(([e]) => e.isIntersecting && fetch('/more').then(more)).observe($('#end'))"
MORE = Reply("{}", delay=0.1)
WIDGET = """customElements.define('fare-finder', class extends HTMLElement { connectedCallback() {
    const root = this.attachShadow({mode: 'open'}), sheet = new CSSStyleSheet();
    sheet.replaceSync('p { color: teal }'); root.adoptedStyleSheets = [sheet];
    root.innerHTML = '<zone-picker></zone-picker><p><slot></slot> <span>pick a zone</span>';
    const inner = root.firstChild.attachShadow({mode: 'open'});
    inner.innerHTML = '<select aria-label=Zone><option>Inner<option>Outer</select>';
    inner.firstChild.onchange = () => root.querySelector('span').textContent = 'the outer zone costs $7.20' } })"""


def behind_consent(asked: Asked) -> str | Reply:
    return redirect("/consent") if asked.today and not asked.cookie else page("Pool", "<p>Lane swimming starts at 6:30")


CASES = [
    Case(
        "banners",
        "a banner that the agent never met",
        {"/": shop(f"{BUTTON}«¦{CONSENT}»")},
        CLICK,
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "banners",
        "a banner that has gone",
        {"/": shop(f"{BUTTON}«{CONSENT}¦»")},
        [do("click", "text=Accept all", role="button", name="Accept all"), *CLICK],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "banners",
        "a late banner in a frame, in German",
        {
            "/": shop(
                "",
                f"""«¦setTimeout(() => document.body.insertAdjacentHTML('beforeend',
            '<iframe src=/cmp style="{COVER};padding:0;width:100%;height:100%"></iframe>'), 300); onmessage = () => $('iframe').remove()»""",
            ),
            "/cmp": "<p>Wir verwenden Cookies.</p><button onclick='parent.postMessage(1)'>Alle akzeptieren</button>",
        },
        [],
        {"Wren City £480": "same"},
        first("Harrier Gravel"),
    ),
    Case(
        "banners",
        "a modal offer",
        {
            "/": shop(
                BUTTON
                + "«¦<dialog>Ten per cent off your first bell<form method=dialog><button>No thanks</button></form></dialog>»",
                "$('dialog')?.showModal()",
            )
        },
        CLICK,
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "banners",
        "a page of consent in front of the site",
        {
            "/": behind_consent,
            "/agreed": redirect("/", Set_Cookie="ok=1"),
            "/consent": page(
                "Before you go on",
                "<p>This site sets cookies.<form method=post action=/agreed><button>Reject all</button></form>",
            ),
        },
        [],
        {"Lane swimming starts at 6:30": "same"},
        'p:has-text("Lane swimming")',
    ),
    Case(
        "late content",
        "a slow request",
        {
            "/": page(
                "River levels",
                "<p>Loading",
                "fetch('/level').then((r) => r.text()).then((t) => $('p').textContent = t)",
            ),
            "/level": Reply("The gauge at Otter Bridge reads «1.42¦1.87» m", delay=0.9),
        },
        [],
        {"The gauge at Otter Bridge reads 1.42 m": "changed"},
        'p:has-text("gauge")',
    ),
    Case(
        "late content",
        "controls that come after a long timer",
        {"/": shop("<div id=bar></div>", f"setTimeout(() => $('#bar').innerHTML = `{SORT}`, 2000)")},
        [do("select", "#sort", "Lowest price", name="Sort by")],
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "late content",
        "old results that stay until the new arrive, beside a clock",
        {
            "/": shop(
                "<time></time><button id=b onclick='fetch(`/slow`).then(() => show({order: 1}))'>Cheapest first</button>",
                "setInterval(() => $('time').textContent = Date.now(), 20)",
            ),
            "/slow": Reply("", delay=0.7),
        },
        CLICK,
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "scroll",
        "an endless list, scrolled by screens",
        {"/": page("Goose count", "<div id=feed></div><p id=end>.", FEED + ON_END), "/more": MORE},
        [do("scroll", value="down")] * 4,
        {"Sighting 39: 27 geese near marker 861": "same"},
        'p:has-text("Sighting 39:")',
    ),
    Case(
        "scroll",
        "an endless list, whose scrolling was not logged",
        {
            "/": page(
                "Goose count", "<div id=feed></div><p id=end>.", f"{FEED} «more(); more(); more(); more();¦» {ON_END}"
            ),
            "/more": MORE,
        },
        [],
        {"Sighting 70: 27 geese near marker 830": "same"},
        'p:has-text("Sighting 70:")',
    ),
    Case(
        "scroll",
        "a button that loads more, pressed twice",
        {
            "/": page(
                "Goose count", "<div id=feed></div><button onclick='setTimeout(more, 100)'>Load more</button>", FEED
            )
        },
        [do("click", "button", role="button", name="Load more")] * 2,
        {"Sighting 44: 31 geese": "same"},
        'p:has-text("Sighting 44:")',
    ),
    Case(
        "scroll",
        "a box that scrolls inside the page",
        {"/": page("Goose count", "<div id=feed style='height:400px;overflow:auto'></div>", FEED + "more()")},
        [do("scroll", "#feed", "0,1500", css="#feed")],
        {"Sighting 1: 9 geese": "same"},
        'p:has-text("Sighting 22:")',
    ),
    Case(
        "frames",
        "controls in a frame",
        {
            "/": page("Cycle club", "<iframe src=/shop width=900 height=500></iframe>"),
            "/shop": shop(SORT, today="bikes[4].price = 410"),
        },
        [do("select", "#sort", "Lowest price", role="combobox", name="Sort by")],
        {"Dunlin Mini £395": "changed"},
        first("Dunlin Mini"),
    ),
    Case(
        "frames",
        "a frame in a frame, far down the page",
        {
            "/": page(
                "Cycle club", "<div style='height:1500px'></div><iframe src=/outer width=1000 height=600></iframe>"
            ),
            "/outer": "<iframe src=/shop width=900 height=500 sandbox=allow-scripts></iframe>",
            "/shop": shop(BUTTON),
        },
        CLICK,
        CHEAPEST,
        first("Dunlin Mini"),
    ),
    Case(
        "shadow roots",
        "a control two shadow roots deep",
        {
            "/": page(
                "Fares", "<style>:not(:defined){display:none}</style><fare-finder>A day pass for</fare-finder>", WIDGET
            )
        },
        [do("select", "select", "Outer", role="combobox", name="Zone")],
        {"the outer zone costs $7.20": "same"},
        'span:has-text("outer zone")',
    ),
]
