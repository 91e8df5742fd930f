"""A small run, and the makings of a model's reply to it."""

from hansel.contracts.trajectory import Action, Step, Trajectory
from hansel.settings import Settings
from hansel_extractor.engine import build_engine

LISTING = "Flats in Riverton\n12 Mill Lane $540 a month\n3 Oak Road $610 a month\nThe office opens at nine"


def flat_run(answer="12 Mill Lane costs $540 a month.", text=LISTING, **fields):
    search = Step(
        url="https://flats.example/",
        text="Find a home",
        reasoning="I remember that Mill Lane costs $499 a month",
        actions=[Action(type="type", value="Riverton flats for $499")],
    )
    results = Step(url="https://flats.example/search?q=Mill+Lane+499", title="Results", text=text, **fields)
    return Trajectory(id="flat", task="Find a flat in Riverton.", answer=answer, steps=[search, results])


def claim(words, status="supported", quotes=("q1",), **fields):
    return {
        "answer_words": words,
        "statement": words,
        "key": True,
        "quote_ids": list(quotes),
        "calculation": None,
        "explanation": "The listing shows it.",
        "status": status,
        **fields,
    }


def page(index, *quotes):
    quoted = [{"id": f"q{n}", "step": index, "kind": "fact", "text": text} for n, text in enumerate(quotes, start=1)]
    return {"page": index, "title": "Flats", "description": "Read the list.", "quotes": quoted}


def reply(evidence=None, claims=None, **fields):
    return {
        "evidence": [page(1, "12 Mill Lane $540 a month")] if evidence is None else evidence,
        "dropped": [],
        "claims": [claim("12 Mill Lane costs $540 a month")] if claims is None else claims,
        "unmet_conditions": [],
        **fields,
    }


def engine_for(server, cache=None, **settings):
    defaults = {"engine": "llm", "llm_base_url": server.url, "llm_cache": False}
    return build_engine(Settings(**defaults | settings), cache)
