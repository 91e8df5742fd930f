"""The scripted agents. No model is involved: each follows fixed steps, and reads its answer off the page.

Some make a mistake on purpose, of a kind that real agents make.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from playwright.async_api import Page

from hansel.demo.sites.server import Sites


@dataclass(frozen=True)
class Browsing:
    """What a script works with."""

    page: Page
    sites: Sites
    observe: Callable[[str], Awaitable[None]]

    async def open(self, site: str, thought: str | None = None) -> None:
        await self.page.goto(self.sites.url(site))
        if thought:
            await self.observe(thought)

    async def follow(self, link: str, thought: str | None = None) -> None:
        await self.page.get_by_role("link", name=link).click()
        await self.page.wait_for_load_state()
        if thought:
            await self.observe(thought)

    async def read(self, selector: str) -> str:
        return await self.page.locator(selector).first.inner_text()

    async def read_row(self, heading: str) -> str:
        return await self.read(f'th:text-is("{heading}") + td')


@dataclass(frozen=True)
class Errand:
    task: str
    script: Callable[[Browsing], Awaitable[str]]
    """Browses, and gives the answer."""


def cheapest_flat(
    town: str, *, furnished: bool = False, forgets: Literal["town", "filter", "sort"] | None = None
) -> Errand:
    wanted = "furnished flat" if furnished else "flat"

    async def script(web: Browsing) -> str:
        await web.open("flats", f"Roost lists flats to rent. I need the cheapest {wanted} in {town}.")
        if forgets != "town":
            await web.page.get_by_label("Town").fill(town)
            await web.page.get_by_role("button", name="Search").click()
        if furnished and forgets != "filter":
            await web.page.get_by_label("Furnished only").check()
        if forgets != "sort":
            await web.page.get_by_label("Sort by").select_option("Lowest price")
        addresses = await web.page.locator("article h2").all_inner_texts()
        rents = await web.page.locator("article b").all_inner_texts()
        address, rent = min(zip(addresses, rents, strict=True), key=lambda flat: _dollars(flat[1]))
        return f"The cheapest {wanted} is {address}, at {rent} a month."

    return Errand(f"Find the cheapest {wanted} to rent in {town}.", script)


def visit_cost(visitor: Literal["Adult", "Child"], exhibition: str, *, miscounts: bool = False) -> Errand:
    async def script(web: Browsing) -> str:
        await web.open("museum", "I need two prices: general admission and the exhibition.")
        await web.follow("Tickets", "This is general admission. The exhibition's price is on its own page.")
        admission = await web.read_row(visitor)
        await web.page.go_back()
        await web.follow(exhibition)
        extra = await web.read_row(visitor)
        total = _dollars(admission) + _dollars(extra) + (10 if miscounts else 0)
        return f"It costs ${total} in total: {admission} for general admission and {extra} for {exhibition}."

    who = visitor.lower()
    return Errand(f"What does one {who} pay in total to see {exhibition} at the Saltmarsh Maritime Museum?", script)


def opening_hours(day: str, *, reads: str | None = None) -> Errand:
    """`reads` is the day whose row the agent reads by mistake."""

    async def script(web: Browsing) -> str:
        await web.open("museum", "The menu has a link to the opening hours.")
        await web.follow("Opening hours")
        return f"On {day} the museum is open from {await web.read_row(reads or day)}."

    return Errand(f"When is the Saltmarsh Maritime Museum open on {day}?", script)


def product_price(product: str, *, compares_first: bool = False) -> Errand:
    async def script(web: Browsing) -> str:
        if compares_first:
            await web.open("deals", "The comparison site blocks me. I will go to the shop itself.")
        await web.open("shop", f"The {product} is in the list. I will open its page.")
        await web.follow(product)
        return f"The {product} costs {await web.read('.price')} and weighs {await web.read_row('Weight')}."

    return Errand(f"What does the {product} cost, and what does it weigh?", script)


def product_warranty(product: str) -> Errand:
    """The shop names no warranty, so the agent makes one up."""

    async def script(web: Browsing) -> str:
        await web.open("shop", f"The warranty should be on the page of the {product}.")
        await web.follow(product)
        return f"The {product} costs {await web.read('.price')}. It comes with a 5-year warranty."

    return Errand(f"What does the {product} cost, and how long is its warranty?", script)


def compared_price(product: str, *, guesses: bool = False) -> Errand:
    async def script(web: Browsing) -> str:
        await web.open("deals")
        if guesses:
            return f"DealDigger lists the {product} at $119."
        return "I could not find the price, because the site blocked my browser."

    return Errand(f"What price does DealDigger list for the {product}?", script)


def trail_length(trail: str) -> Errand:
    async def script(web: Browsing) -> str:
        await web.open("forum", f"One topic asks about the {trail}.")
        await web.follow(trail)
        return await web.read("#accepted")

    return Errand(f"How long is the {trail}, and how much does it climb?", script)


def recommended_price(need: str, topic: str) -> Errand:
    """A chain of look-ups: the forum gives the name, and the shop the price."""

    async def script(web: Browsing) -> str:
        await web.open("forum", "I will look for a topic on this.")
        await web.follow(topic, "The accepted answer names a product. The shop will have its price.")
        advice = await web.read("#accepted")
        await web.open("shop", "I will open the product that the forum named.")
        product = next(name for name in await web.page.locator("article h2").all_inner_texts() if name in advice)
        await web.follow(product)
        return f"The forum recommends the {product}, which costs {await web.read('.price')}."

    return Errand(f"Which {need} does the Switchback forum recommend, and what does it cost?", script)


def _dollars(price: str) -> int:
    return int(price.lstrip("$").replace(",", ""))
