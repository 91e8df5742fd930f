"""Pages whose words have changed, or only seem to have, and sites that can no longer be read."""
# ruff: noqa: E501 (a line break would change the pages)

from benchmarks.replay_cases.case import Case, first, page, shop
from benchmarks.replay_cases.site import Handler, Reply, redirect
from hansel.contracts.snapshot import SnapshotStatus

HOURS = page("Library", "<p>The reading room closes at 19:00")


def shut(name: str, reply: Reply, status: SnapshotStatus) -> Case:
    pages: dict[str, Handler] = {
        "/": lambda asked: reply if asked.today else HOURS,
        "/account": page("Welcome back", "<input name=user><input type=password>"),
    }
    return Case("walls", name, pages, [], {"The reading room closes at 19:00": "unchecked"}, status=status)


CASES = [
    Case(
        "drift",
        "a list in a new order, with one item dearer and one sold",
        {"/": shop("", today="bikes.reverse(); bikes[0].price = 1010; bikes.splice(3, 1)")},
        [],
        {
            "Merlin Sprint £960": "changed",
            "Plover Compact £735 with free delivery": "gone",
            "Wren City £480": "same",
            "£1890": "same",
        },
        first("Merlin Sprint"),
    ),
    Case(
        "drift",
        "two prices that have swapped",
        {"/": shop("", today="bikes[1].price = 735; bikes[2].price = 480")},
        [],
        {"£480": "changed", "Plover Compact £735": "changed", "£395": "same"},
        first("Harrier Gravel"),
    ),
    Case(
        "drift",
        "prose that was edited",
        {
            "/": page(
                "Fen Abbey",
                """<p>The abbey was founded in <a href=#>1132</a> by monks from «Clairmont¦Rievaux». «Dogs are welcome in the grounds.¦»
            Its tower, rebuilt after the flood, is 41&nbsp;metres tall.<p>Status: «Open daily¦Closed for repairs»<p>Guided tours leave from the gatehouse.""",
            )
        },
        [],
        {
            "founded in 1132 by monks from Clairmont": "changed",
            "Dogs are welcome in the grounds.": "gone",
            "Open daily": "changed",
            "Its tower, rebuilt after the flood, is 41\u00a0metres tall.": "same",
        },
        'p:has-text("founded")',
    ),
    Case(
        "drift",
        "the same words in new markup",
        {
            "/": page(
                "Hostel",
                """«<p>Twin room €1,240 a month<p>Breakfast included¦<div style="display:flex;gap:9px"><h3>TWIN ROOM</h3>
            <span><i>€</i>1240</span><small>a month</small></div><ul><li>Break<wbr>fast <em>included</em></ul>»""",
            )
        },
        [],
        {"Twin room €1,240 a month": "same", "Breakfast included": "same"},
        "h3",
    ),
    Case(
        "drift",
        "a log read by OCR",
        {
            "/": page(
                "Ferries", "<p>The morning sailing to Millport leaves at 10:40<p>Bicycles travel for £«2¦3» each way"
            )
        },
        [],
        {"The moming sai1ing to MiIlport leaves at 1O:40": "same", "Bicyc1es travel for £2 each way": "changed"},
        'p:has-text("Millport")',
        misread={"morning sailing to Millport": "moming sai1ing to MiIlport", "10:": "1O:", "Bicycles": "Bicyc1es"},
    ),
    Case(
        "drift",
        "a log full of element markup",
        {
            "/": page(
                "Recipes",
                "<a href=/a>Barley broth</a> <span>4.7 stars</span><br><a href=/b>Nettle soup</a> <span>«4.1¦3.9» stars</span>",
            )
        },
        [],
        {"Barley broth</a>\n_[:]4.7 stars": "same", "Nettle soup</a>\n_[:]4.1 stars": "changed"},
        "text=Barley broth",
        misread={
            "Barley broth ": 'L1[:]<a href="/a">Barley broth</a>\n_[:]',
            "Nettle soup ": 'L2[:]<a href="/b">Nettle soup</a>\n_[:]',
        },
    ),
    Case(
        "drift",
        "a script without spaces, after an emoji",
        {"/": page("温泉", "<p>🎌🎌 入浴料は大人«800¦950»円です。<p>営業時間は午前十時からです。")},
        [],
        {"入浴料は大人800円です": "changed", "営業時間は午前十時から": "same"},
        'p:has-text("入浴料")',
    ),
    shut("a bot check", Reply(page("One moment", "<p>Verify that you are human to go on.")), "blocked"),
    shut("too many requests", Reply("Slow down", 429), "blocked"),
    shut("a login", redirect("/account"), "blocked"),
    shut("a broken server", Reply(page("Oops", "<p>Something went wrong."), 500), "unreachable"),
    shut("a parked domain", Reply(page("library.example", "<p>This domain is for sale.")), "unreachable"),
]
