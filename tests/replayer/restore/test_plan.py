from hansel.contracts.report import Snippet
from hansel.contracts.trajectory import MASK, Step, Trajectory, group_pages
from hansel_replayer.restore.plan import plan_page
from hansel_replayer.restore.urls import without_secrets
from tests.replayer.sites import act

SITE = "https://a.example"
TYPE, GO, LINK = act("type", "Town", "Alder"), act("click", "Go", role="button"), act("click", "More", role="link")


def at(path, *actions):
    return Step(url=path if "://" in path else SITE + path, actions=list(actions))


def plan(*steps, quoted=None):
    trajectory = Trajectory(steps=list(steps))
    pages = group_pages(trajectory.steps)
    snippets = (
        [] if quoted is None else [Snippet(id="s", kind="fact", step=quoted, source="text", start=0, end=0, text="")]
    )
    return plan_page(trajectory, pages, len(pages) - 1, snippets)


def starts(planned):
    return [route[0].url.removeprefix(SITE) for route in planned.routes]


def test_only_the_actions_before_the_evidence_are_repeated():
    ((leg,),) = plan(at("/", TYPE), at("/", GO), at("/", LINK), quoted=1).routes
    assert [move.action for move in leg.moves] == [TYPE]


def test_an_address_that_shows_the_choices_is_tried_first():
    assert starts(plan(at("/", TYPE, GO), at("/find?town=alder", LINK), at("/item"))) == [
        "/item",
        "/find?town=alder",
        "/",
    ]


def test_a_choice_that_no_address_shows_is_made_again():
    assert starts(plan(at("/", LINK), at("/ask", TYPE, GO), at("/found"))) == ["/ask", "/", "/found"]


def test_a_route_never_starts_on_another_site():
    assert starts(plan(at("https://b.example/", TYPE, GO), at("/found"))) == ["/found"]


def test_a_route_starts_after_the_last_harm():
    pay = act("click", "Pay", role="button")
    assert plan(at("/till", pay), at("/thanks")).barrier.action == pay
    moved_on = plan(at("/till", pay), at("/thanks", LINK), at("/item"))
    assert (starts(moved_on), moved_on.barrier) == (["/item", "/thanks"], None)


def test_a_page_without_an_address_takes_that_of_its_navigation():
    assert starts(plan(Step(actions=[act("navigate", value="a.example/fares")]), Step())) == ["/fares"]
    assert plan(Step(text="words")).routes == ()


def test_secrets_are_left_out_of_addresses():
    assert without_secrets(f"https://me:{MASK}@a.example/p?key={MASK}&q=a%20b#top") == f"{SITE}/p?q=a%20b#top"
