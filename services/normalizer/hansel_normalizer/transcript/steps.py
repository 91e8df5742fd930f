"""Follows an agent through its events, deciding for each reply which page it shows, if any."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hansel.contracts.trajectory import Action, Trajectory
from hansel_normalizer.loose import Object, as_text
from hansel_normalizer.pages.elements import target_in_code
from hansel_normalizer.pages.observations import Returns, last_value, read_observation, recognize, saved_path
from hansel_normalizer.pages.view import View
from hansel_normalizer.pages.visits import search_url
from hansel_normalizer.transcript.events import Call, Event, Prompt, Result, Said
from hansel_normalizer.transcript.scripts import Script, file_name, read_script
from hansel_normalizer.transcript.tools import Intent, interpret
from hansel_normalizer.transcript.trail import Trail
from hansel_normalizer.transcript.turns import Exchange, pair, task_in

_ASKS_FOR_THE_ADDRESS = re.compile(r"location\.href|document\.URL|page\.url|get.url")
_URL = re.compile(r"""https?://[^\s"'|<>]+""")


def follow(events: Iterable[Event], *, start_url: str | None = None) -> Trajectory:
    follower = _Follower()
    if start_url:
        follower.trail.move(start_url)
    for turn in pair(events):
        match turn:
            case Prompt():
                follower.hear(turn)
            case Said():
                follower.listen(turn)
            case Exchange():
                follower.watch(turn.call, turn.result)
    return follower.run()


class _Follower:
    def __init__(self) -> None:
        self.trail = Trail()
        self._prompts: list[str] = []
        self._asks: list[str] = []
        self._given_answer: str | None = None
        self._last_words: str | None = None
        self._saved: dict[str, str | None] = {}
        """The variables and files that hold something from the web, each with the page that it came from."""
        self._constants: Object = {}
        self._programs: dict[str, list[Call]] = {}
        """The browser calls in each file that the agent wrote."""

    def run(self) -> Trajectory:
        answer = (self._given_answer or self._last_words or "").strip() or None
        return Trajectory(task=task_in(self._prompts, self._asks), answer=answer, steps=self.trail.steps())

    def hear(self, prompt: Prompt) -> None:
        self._prompts.append(prompt.text)
        views = recognize(prompt.text.strip())
        if views is None:
            self._asks.append(prompt.text)
        for view in views or []:
            self._show(view, prompt.screenshot)
        # Words that an observation follows were not the end of the run.
        self._last_words = None if views else self._last_words

    def listen(self, said: Said) -> None:
        if said.text.strip():
            self.trail.say(said.text)
            self._last_words = None if said.private else said.text

    def watch(self, call: Call | None, result: Result | None) -> None:
        script = self._script(call) if call else None
        intent, source = self._interpret(call, script)
        self._act(intent, result)
        if result and result.by_model and intent.returns is not Returns.OWN_WORDS:
            intent.returns = Returns.EXTRACT
        if intent.returns is Returns.EXTRACT and not (intent.leads_to or self.trail.has_seen_a_page):
            intent.returns = Returns.OWN_WORDS
        views = read_observation(result.text, intent.returns, failed=result.failed) if result else []
        views = [_without(view, script.printed) for view in views] if script else views
        page = self._arrive(intent, views, (result.url if result else None) or _asked_address(call, views), source)
        for view in views:
            self._show(replace(view, url=view.url or page), result.screenshot if result else None)
        if result:
            self._finish(intent, script, result, views, page)

    def _script(self, call: Call) -> Script | None:
        script = read_script(call, self._constants)
        if script and script.runs_later:
            self._programs |= dict.fromkeys(script.saves, script.calls)
            script.calls = []
        elif script and not script.calls and "command" in call.arguments:
            script.calls = [
                inner for name in sorted(script.mentions & self._programs.keys()) for inner in self._programs[name]
            ]
        return script

    def _interpret(self, call: Call | None, script: Script | None) -> tuple[Intent, str | None]:
        """What the call does and, if it only goes through something saved earlier, the page that this came from."""
        if not call:
            return Intent(), None
        if not script:
            return interpret(call, self.trail.find), None
        intents = [interpret(inner, self.trail.find) for inner in script.calls]
        actions = [action for intent in intents for action in intent.actions]
        actions = actions or [Action(type="other", value=call.name)]
        browsing = [intent for intent in intents if intent.returns not in (Returns.OTHER, Returns.OWN_WORDS)]
        if browsing:
            leads_to = next((intent.leads_to for intent in reversed(browsing) if intent.leads_to), None)
            return Intent(actions, browsing[-1].returns, leads_to), None
        if not intents and script.mentions & self._programs.keys():
            return Intent(actions, Returns.OWN_WORDS), None
        reused = sorted(script.mentions & self._saved.keys())
        if reused and not intents:
            return Intent([Action(type="extract")], Returns.PAGE), self._saved[reused[-1]]
        return Intent(actions, Returns.OWN_WORDS if intents else Returns.OTHER), None

    def _act(self, intent: Intent, result: Result | None) -> None:
        if not intent.actions:
            return
        self._last_words = None
        last = intent.actions[-1]
        if last.type == "answer":
            last.value = last.value or (last_value(result.text) if result else None)
            self._given_answer = last.value
        elif intent.returns is not Returns.OTHER:
            self._given_answer = None
        # Playwright's server says which locator it used, which beats the agent's description of the element.
        code = result.text.partition("```js\n")[2].partition("\n```")[0] if result else ""
        for action in intent.actions if code and len(intent.actions) <= 2 else []:
            if action.type in ("click", "type", "select", "check") and not (action.target and action.target.name):
                action.target = target_in_code(code) or action.target
        self.trail.act(intent.actions)

    def _arrive(self, intent: Intent, views: list[View], reported: str | None, source: str | None) -> str | None:
        """Moves as the call did, and gives the address of those views that name none."""
        failed = bool(views) and all(view.error and not view.text for view in views)
        kinds = [action.type for action in intent.actions]
        if intent.returns is Returns.SEARCH_RESULTS and views and not failed:
            queries = (action.value or "" for action in intent.actions if action.type == "search")
            return reported or search_url(" ".join(queries))
        if "back" in kinds and not failed:
            self.trail.go_back()
        if reported or (intent.leads_to and ("navigate" in kinds or not failed)):
            self.trail.move(reported or intent.leads_to or "")
        return source

    def _show(self, view: View, screenshot: str | None) -> None:
        if view.error and not view.text and view.url in (None, self.trail.location):
            self.trail.fail(view.error)
        else:
            searched = view.url and view.url.startswith("search:")
            self.trail.show(replace(view, title="Search results") if searched else view, screenshot)

    def _finish(
        self, intent: Intent, script: Script | None, result: Result, views: list[View], page: str | None
    ) -> None:
        if result.screenshot and not views:
            self.trail.show(View(), result.screenshot)
        self.trail.end_turn()
        worked = not any(view.error for view in views)
        names = {*(script.saves if script else ()), *filter(None, [file_name(saved_path(result.text) or "")])}
        for name in names:
            if worked and intent.returns in (Returns.PAGE, Returns.SEARCH_RESULTS):
                self._programs.pop(name, None)
                self._saved[name] = (views[-1].url if views else None) or page or self.trail.location
            else:
                self._saved.pop(name, None)


def _without(view: View, printed: set[str]) -> View:
    """A view less the lines that the agent's own code spelled out."""
    if not (view.text and printed):
        return view
    return replace(view, text="\n".join(line for line in view.text.split("\n") if line.strip() not in printed) or None)


def _asked_address(call: Call | None, views: list[View]) -> str | None:
    """The page's address, where the agent asked for it in so many words."""
    if not (call and len(views) == 1 and _ASKS_FOR_THE_ADDRESS.search(f"{call.name} {as_text(call.arguments)}")):
        return None
    urls = _URL.findall(views[0].text or "")
    return urls[0] if len(urls) == 1 and not views[0].url else None
