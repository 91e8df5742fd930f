"""State that the address of the evidence page does not hold."""
# ruff: noqa: E501 (a line break would change the pages)

from benchmarks.replay_cases.case import Case, do, first, page, shop
from benchmarks.replay_cases.site import Asked, Reply, redirect

TRAINS = {"Alder": "The 08:12 to Alder takes 41 minutes", "Birch": "The 09:30 to Birch takes «55¦70» minutes"}
ASK = page(
    "Trains", "<form method=post action=/times><label>Going to <input name=to></label><button>Go</button></form>"
)


def times(asked: Asked) -> str | Reply:
    return page("Times", f"<p>{TRAINS[asked.values['to']]}") if asked.method == "POST" else Reply("Use the form", 405)


def all_or_some_times(asked: Asked) -> str:
    return page(
        "Times", "<ol id=list>" + "".join(f"<li>{t}" for to, t in TRAINS.items() if asked.values.get("to", to) == to)
    )


def remembered_times(asked: Asked) -> str | Reply:
    to = asked.cookie.partition("=")[2]
    return page("Times", f"<p>{TRAINS[to]}") if to else redirect("/")


def lamp(asked: Asked) -> str:
    return page("Heron desk lamp", f"<p>Price: {'€58' if 'EUR' in asked.cookie else '$64'} including tax")


GO = [do("type", "input", "Birch", role="textbox", name="Going to"), do("click", "button", role="button", name="Go")]

CASES = [
    Case(
        "earlier page",
        "a posted search",
        {"/": ASK, "/times": times},
        GO,
        {"The 09:30 to Birch takes 55 minutes": "changed"},
        'p:has-text("to Birch")',
    ),
    Case(
        "earlier page",
        "a posted filter, whose address alone lists everything",
        {"/": ASK, "/times": all_or_some_times},
        GO,
        {"The 09:30 to Birch": "same"},
        first("Birch"),
    ),
    Case(
        "earlier page",
        "a search kept in a session",
        {
            "/": ASK,
            "/times": lambda asked: redirect("/found", Set_Cookie=f"to={asked.values['to']}"),
            "/found": remembered_times,
        },
        [do("type", "input", "Alder", name="Going to"), do("press", "input", "Enter")],
        {"The 08:12 to Alder takes 41 minutes": "same"},
        'p:has-text("to Alder")',
    ),
    Case(
        "earlier page",
        "a currency chosen two pages before",
        {
            "/": page(
                "Lamps",
                "<select aria-label=Currency onchange='document.cookie = `c=${this.value}`'><option>USD<option>EUR</select><a href=/desk>Desk lamps</a>",
            ),
            "/desk": page("Desk lamps", "<a href=/heron>Heron</a>"),
            "/heron": lamp,
        },
        [
            do("select", "select", "EUR", name="Currency"),
            do("click", "a", role="link", name="Desk lamps"),
            do("click", "a", role="link", name="Heron"),
        ],
        {"Price: €58 including tax": "same"},
        'p:has-text("€58")',
    ),
    Case(
        "earlier page",
        "a single-page app whose routes the server does not know",
        {
            "/": page(
                "Seed library",
                "<main><a href=/beans>Beans</a></main>",
                """onclick = (e) => { e.preventDefault(); history.pushState(0, '', e.target.href); $('main').innerHTML = location.pathname == '/beans'
                ? '<a href=/beans/runner>Runner beans</a>' : '<p>Sow runner beans 5 cm deep in May' }""",
            )
        },
        [do("click", "a", description='<a href="/beans">Beans</a>'), do("click", "a", description="<a Runner beans/>")],
        {"Sow runner beans 5 cm deep in May": "same"},
        'p:has-text("5 cm")',
    ),
    Case(
        "earlier page",
        "a fragment route with filters held in memory",
        {
            "/": shop(
                """<label><input type=checkbox onchange="view.folds = this.checked"> Folding</label><a href=#results>See matches</a>""",
                "onhashchange = () => show()",
            )
        },
        [do("check", "input", role="checkbox", name="Folding"), do("click", "a", role="link", name="See matches")],
        {"Dunlin Mini £395": "same"},
        first("Plover Compact"),
    ),
    Case(
        "earlier page",
        "there and back again",
        {
            "/": shop(
                "<button onclick='show({order: sessionStorage.order = 1})'>Cheapest first</button> <a href=/help>Sizes</a>",
                "show({order: +sessionStorage.order})",
            ),
            "/help": page("Sizes", "<p>Measure your inside leg."),
        },
        [
            do("click", "button", role="button", name="Cheapest first"),
            do("click", "a", role="link", name="Sizes"),
            do("back"),
        ],
        {"Dunlin Mini £395": "same"},
        first("Dunlin Mini"),
    ),
    Case(
        "new tabs",
        "a form that posts into a new tab",
        {"/": ASK.replace("<form", "<form target=_blank"), "/times": times},
        GO,
        {"The 09:30 to Birch": "same"},
        'p:has-text("to Birch")',
    ),
    Case(
        "new tabs",
        "a window that reads from its opener",
        {
            "/": page(
                "Soil tests", "<button onclick='window.plot = `east`; window.open(`/report`)'>East plot report</button>"
            ),
            "/report": page(
                "Report",
                "<p>",
                "$('p').textContent = opener?.plot ? `The ${opener.plot} plot has a pH of 6.4` : 'Choose a plot first'",
            ),
        },
        [do("click", "button", role="button", name="East plot report")],
        {"The east plot has a pH of 6.4": "same"},
        'p:has-text("pH")',
    ),
]
