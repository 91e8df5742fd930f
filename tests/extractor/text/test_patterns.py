import re

from hypothesis import given
from hypothesis import strategies as st

from hansel_extractor.local.text.patterns import any_of

texts = st.text("ab$. ", max_size=5)


@given(st.lists(texts.filter(bool), min_size=1), texts)
def test_the_longest_phrase_that_fits_is_matched(phrases, text):
    match = re.match(any_of(phrases), text)
    assert (match and match[0]) == max(filter(text.startswith, phrases), key=len, default=None)
