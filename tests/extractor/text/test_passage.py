from hypothesis import given
from hypothesis import strategies as st

from hansel.contracts.trajectory import Step, Trajectory
from hansel_extractor.local.text.index import TextIndex
from hansel_extractor.local.text.passage import Passage
from hansel_extractor.local.text.words import fold


def test_a_phrase_is_found_across_markup_and_quoted_without_it():
    passage = Passage('_[:]Visit the\nL1[:]<a href="/c">Café Zürich</a>\n_[:]today', "text")
    (span,) = passage.find("the cafe ZURICH")
    assert [passage.raw[start:end] for start, end in passage.spans(*span)] == ["the", "Café Zürich"]


def test_steps_with_the_same_text_share_a_passage_and_reasoning_has_none():
    steps = [Step(text="Same", reasoning="Mine"), Step(text="Same")]
    assert [(passage.raw, passage.steps) for passage in TextIndex(Trajectory(steps=steps)).passages] == [
        ("Same", [0, 1])
    ]


@given(st.text())
def test_folding_keeps_offsets(text):
    assert len(fold(text)) == len(text)


@given(st.lists(st.sampled_from(["[1]<a ", "/>", "\n", "  ", "**", "İé ", "word", "</a>", "\r", "12"])).map("".join))
def test_every_word_leads_back_to_the_raw_text(raw):
    passage = Passage(raw, "text")
    for start, end in passage.word_spans:
        spans = passage.spans(start, end)
        assert "".join(raw[low:high] for low, high in spans) == passage.plain[start:end]
        assert passage.position_of(spans[0][0]) == start
