from hansel_replayer.freeze.styles import Inliner, Resource

BASE = "https://a.example/"


def inliner(budget=1000, **files):
    found = {BASE + name: Resource("font/woff2", body.encode(), BASE + name) for name, body in files.items()}
    return Inliner(found, budget)


def test_what_was_loaded_is_embedded_and_the_rest_is_cut_off():
    css = inliner(f="abc").css("a{src:url( 'f#x' ),URL(//b.example/g);mask:url(#m)}/* url(f) */", BASE)
    assert css == 'a{src:url("data:font/woff2;base64,YWJj"),url("data:,");mask:url(#m)}/* url(f) */'


def test_an_import_keeps_its_conditions_and_cannot_loop():
    assert inliner(i="p{}").css('@import url("i") layer(base) print;', BASE) == "@media print{@layer base{p{}}}"
    assert inliner(i='@import "i";p{}').sheet("i", BASE) == "p{}" * 5


def test_embedding_stops_at_the_budget():
    assert inliner(budget=9, f="abc").css("url(f) " * 3, BASE).count("YWJj") == 2
