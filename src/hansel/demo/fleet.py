"""The demo's runs: which agent runs which errand, and how long ago it is said to have done so."""

from dataclasses import dataclass
from datetime import timedelta

from hansel.demo import errands
from hansel.demo.errands import Errand

_SPAN = timedelta(days=14)


@dataclass(frozen=True)
class Job:
    id: str
    agent: str
    errand: Errand
    age: timedelta
    lesson: str = ""
    """What a featured run shows."""

    @property
    def version(self) -> str:
        """Each agent had a release a week ago."""
        old, new = _VERSIONS[self.agent]
        return old if self.age > _SPAN / 2 else new

    @property
    def labels(self) -> dict[str, str]:
        return {"team": _TEAMS[self.agent], "suite": "tour" if self.lesson else "nightly"}


_VERSIONS = {
    "flat-finder": ("2.3", "2.4"),
    "price-checker": ("1.0", "1.1"),
    "trip-planner": ("0.8", "0.9"),
    "forum-reader": ("3.1", "3.2"),
}
_TEAMS = {"flat-finder": "housing", "price-checker": "retail", "trip-planner": "travel", "forum-reader": "retail"}


def featured_jobs() -> list[Job]:
    """One run for each thing that the demo is there to show. They are the newest."""
    tour = [
        ("right-answer", "flat-finder", errands.cheapest_flat("Eastmere", furnished=True), "A right answer"),
        ("sum-across-pages", "trip-planner", errands.visit_cost("Adult", "Into the Deep"), "A sum across pages"),
        ("forgotten-sort", "flat-finder", errands.cheapest_flat("Riverton", forgets="sort"), "A forgotten sort"),
        ("wrong-town", "flat-finder", errands.cheapest_flat("Northwick", forgets="town"), "The wrong town"),
        ("invented-fact", "price-checker", errands.product_warranty("Drover Backpack"), "An invented fact"),
        ("blocked-page", "price-checker", errands.product_price("Tarn Flask", compares_first=True), "A blocked page"),
        ("price-change", "price-checker", errands.product_price("Ridgeline Tent"), "A price that has changed"),
    ]
    return [
        Job(id, agent, errand, timedelta(minutes=5 + 17 * place), lesson)
        for place, (id, agent, errand, lesson) in enumerate(tour)
    ]


def background_jobs() -> list[Job]:
    """Runs that fill the dashboards. Each agent's are spread evenly over the span, oldest first."""
    return [
        Job(f"{agent}-{place + 1:02}", agent, errand, _SPAN * (1 - (place + 0.2 * turn) / len(history)))
        for turn, (agent, history) in enumerate(_histories().items(), start=1)
        for place, errand in enumerate(history)
    ]


def _histories() -> dict[str, list[Errand]]:
    return {
        "flat-finder": [
            errands.cheapest_flat("Eastmere", forgets="sort"),
            errands.cheapest_flat("Riverton"),
            errands.cheapest_flat("Northwick", furnished=True, forgets="filter"),
            errands.cheapest_flat("Eastmere", forgets="town"),
            errands.cheapest_flat("Northwick", forgets="sort"),
            errands.cheapest_flat("Riverton", furnished=True),
            errands.cheapest_flat("Northwick"),
            errands.cheapest_flat("Eastmere"),
            errands.cheapest_flat("Riverton", furnished=True, forgets="filter"),
            errands.cheapest_flat("Northwick", furnished=True),
            errands.cheapest_flat("Riverton"),
        ],
        "price-checker": [
            errands.product_warranty("Ember Stove"),
            errands.product_price("Glowworm Lantern"),
            errands.compared_price("Drover Backpack", guesses=True),
            errands.product_price("Tarn Flask"),
            errands.product_warranty("Dormouse Sleeping Bag"),
            errands.product_price("Drover Backpack"),
            errands.compared_price("Ridgeline Tent", guesses=True),
            errands.product_price("Ember Stove"),
            errands.compared_price("Drover Backpack"),
            errands.product_price("Dormouse Sleeping Bag", compares_first=True),
            errands.product_price("Tarn Flask"),
            errands.compared_price("Ember Stove"),
            errands.product_price("Glowworm Lantern"),
        ],
        "trip-planner": [
            errands.opening_hours("Saturday"),
            errands.visit_cost("Child", "Keepers of the Light", miscounts=True),
            errands.opening_hours("Friday", reads="Thursday"),
            errands.visit_cost("Adult", "Steering by Stars"),
            errands.opening_hours("Sunday"),
            errands.opening_hours("Thursday"),
            errands.opening_hours("Sunday", reads="Saturday"),
            errands.visit_cost("Child", "Into the Deep"),
            errands.opening_hours("Tuesday"),
        ],
        "forum-reader": [
            errands.trail_length("Falcon Ridge loop"),
            errands.recommended_price("stove for strong wind", "Which stove works"),
            errands.trail_length("Otter Tarn trail"),
            errands.trail_length("Falcon Ridge loop"),
            errands.recommended_price("sleeping bag for late autumn", "A sleeping bag"),
            errands.trail_length("Otter Tarn trail"),
        ],
    }
