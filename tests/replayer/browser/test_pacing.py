from hansel_replayer.browser.pacing import Pacer


def test_a_host_gets_a_burst_and_then_its_rate():
    pacer = Pacer(rate=2)
    assert [pacer.book("a.example", now=0) for _ in range(5)] == [0, 0, 0.5, 1, 1.5]
    assert pacer.book("b.example", now=0) == 0
    assert pacer.book("a.example", now=10) == 0


def test_a_rate_under_one_a_second_has_no_burst():
    pacer = Pacer(rate=0.25)
    assert [pacer.book("a.example", now=0) for _ in range(3)] == [0, 4, 8]
