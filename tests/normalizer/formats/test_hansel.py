"""Our own format."""

from tests.normalizer.logs import own, read_one


def test_steps_are_kept_in_order_with_their_exact_urls():
    steps = [{"url": "HTTPS://Shop.example/a/../b?x=1#top"}, {}, {}, {"url": "not a url", "text": " two  spaces\r\n"}]
    assert [step.model_dump(exclude_defaults=True) for step in read_one(own(*steps)).steps] == steps


def test_html_gives_the_text_that_a_browser_would_show():
    html = """<title>Kettles</title><style>p {}</style><h1>Our\n<em>kettles</em></h1><p hidden>old</p>
    <p style="display: none">older</p><table><tr><td>Fjord<td>$24<sup>.50</sup></table>Tea &amp; more<br>Last
    <select name="sort"><option>Newest<option selected>Lowest price</select><input type="password" value="x">"""
    first, second = read_one(own({"html": html}, {"html": html, "text": "as logged"})).steps
    assert first.title == "Kettles"
    assert first.text == 'Our kettles\nFjord | $24.50\nTea & more\nLast <select name="sort" value="Lowest price">'
    assert second.text == "as logged"


def test_what_a_writer_plainly_meant_is_read():
    step = {"text": 24.5, "actions": [{"type": "scroll", "value": 300}, {"type": "hover", "target": "Menu"}]}
    log = own(step, {"actions": None}, id=7, answer={"price": 24.5}, agent="bot", labels={"try": 2, "paid": True})
    run = read_one({**log, "started_at": "2026-05-04T09:30:00"})
    assert (run.id, run.answer, run.agent.name) == ("7", '{"price": 24.5}', "bot")
    assert run.labels == {"try": "2", "paid": "true"}
    assert run.started_at.isoformat() == "2026-05-04T09:30:00+00:00"
    assert [(action.type, action.value) for action in run.steps[0].actions] == [("scroll", "300"), ("other", None)]
