"""Finds the browser and search calls inside a shell command or a piece of Python. Nothing is ever run."""

import ast
import re
import shlex
from dataclasses import dataclass, field

from hansel_normalizer.loose import Object, as_list, decoded, first, literal, parse_python, text_at
from hansel_normalizer.pages.elements import target_in_code
from hansel_normalizer.transcript.events import Call

_SHELLS = re.compile(r"(?i)bash|shell|terminal|(?:run|exec|execute)_command")
_PYTHONS = re.compile(r"(?i)python|code_?(?:interpreter|execution)|(?:run|execute)_?code|browser_exec")
_READERS = re.compile(r"(?i)(?:read|grep|view|cat)(?:_?file)?")
_WRITERS = re.compile(r"(?i)(?:write|create|edit)(?:_?file)?")
_BROWSER_PROGRAM = re.compile(r"browse|playwright|puppeteer|chrome|devtools")
_FETCHERS = ("curl", "wget", "lynx", "w3m", "links", "http")
_LAUNCHERS = ("npx", "bunx", "uvx", "pnpx", "timeout", "env", "time")
_PYTHON_FETCH = re.compile(r"(?:requests|httpx|session|client|driver)\.get|urlopen|read_html")
_PYTHON_TOOL = re.compile(r"search|visit|browse|page|fetch|scrape|goto|navigate|final_answer|_agent$|inspect_file")
_CALL_TOOL = re.compile(r"""callTool\(\s*["']([\w-]+)["'](?:,\s*(\{[^{}]{0,2000}\}))?""")
_PAGE_CALL = re.compile(
    r"""\bpage\b(?P<locator>[^\n;]{0,600}?)\.(?P<verb>goto|click|fill|press|check|uncheck|select_?[Oo]ption|go_?[Bb]ack"""
    r"""|evaluate|\$\$?eval|title|snapshot\w*|content|inner_?[Tt]ext|text_?[Cc]ontent)\((?:(?P<q>["'`])(?P<first>[^\n]{0,2000}?)(?P=q)"""
    r"""(?:, ?(?P<r>["'`])(?P<second>[^\n]{0,2000}?)(?P=r))?)?"""
)
_PRINTED = re.compile(r"""(?:print\(|console\.log\(|echo )(["'`])([^\n]{1,2000}?)\1""")
_OUTPUT_FILE = re.compile(r"(?:(?<!\d)>>?|\btee|\s-[oO]|--output|--file-?[pP]ath|--filename)[ =]?([\w./~-]{1,300})")
_POSITIONALS = {"open": ["url"], "goto": ["url"], "navigate": ["url"], "newpage": ["url"], "press": ["key"],
                "scroll": ["direction"], "search": ["query"]}  # fmt: skip
_LONGEST = 50_000


@dataclass
class Script:
    calls: list[Call] = field(default_factory=list)
    saves: set[str] = field(default_factory=set)
    """The variables and files that it writes."""
    mentions: set[str] = field(default_factory=set)
    """Every word in it that could name a variable or a file."""
    printed: set[str] = field(default_factory=set)
    """The lines that it spells out, which are the agent's own words if they come back."""
    runs_later: bool = False
    """Whether the calls were only written to the file that it saves."""


def read_script(call: Call, constants: Object) -> Script | None:
    """None for a tool that neither runs code nor handles files.

    `constants` holds the Python variables whose values the agent spelled out, and is kept up to date.
    """
    name = call.name.rpartition("__")[2]
    given = first(call.arguments, "command", "cmd", "code", "script", "input")
    code = (str(given[-1]) if as_list(given) else given if isinstance(given, str) else "")[:_LONGEST]
    path = text_at(call.arguments, "file_path", "path", "file_name") or ""
    if _SHELLS.search(name):
        script = Script(
            _shell_calls(code) + _library_calls(code), {file_name(file) for file in _OUTPUT_FILE.findall(code)}
        )
    elif _PYTHONS.search(name):
        script = _python(code, constants)
    elif _READERS.fullmatch(name):
        return Script(mentions={file_name(path)})
    elif _WRITERS.fullmatch(name):
        calls = _library_calls((text_at(call.arguments, "content") or "")[:_LONGEST])
        return Script(calls, {file_name(path)}, runs_later=True)
    else:
        return None
    script.mentions |= set(re.findall(r"[\w.-]+", code)) if _SHELLS.search(name) else set()
    script.printed |= {words.strip() for _, text in _PRINTED.findall(code) for words in text.split("\\n")}
    return script


def file_name(path: str) -> str:
    return path.rpartition("/")[2]


def _shell_calls(command: str) -> list[Call]:
    lexer = shlex.shlex(command.partition("<<")[0].replace("\\\n", " "), posix=True, punctuation_chars=";&|\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word and not word.strip(";&|\n"):
                commands.append([])
            elif commands[-1] or not (word in _LAUNCHERS or re.fullmatch(r"-.*|\d+|\w+=.*", word)):
                commands[-1].append(word)
    except ValueError:
        pass  # An unclosed quote: the commands before it still count.
    return [call for words in commands if words and (call := _program_call(file_name(words[0]), words[1:]))]


def _program_call(program: str, words: list[str]) -> Call | None:
    words = [word for word in words if not re.match(r"\d?>", word)]
    if program in _FETCHERS:
        return Call("fetch", {"url": next((word for word in words if re.match("https?://", word)), None)})
    if not _BROWSER_PROGRAM.search(program) or "--help" in words:
        return None
    options: Object = {}
    positionals = []
    while words:
        word = words.pop(0)
        if word.startswith("--") and ("=" in word or (words and not re.match("--|@", words[0]))):
            key, given, value = word[2:].partition("=")
            options[key] = value if given else words.pop(0)
        elif not word.startswith("-"):
            positionals.append(word)
    if not positionals:
        return Call("browser script")
    verb, *values = positionals
    if verb == "get" and values:
        verb = f"get {values.pop(0)}"
    return Call(
        f"browser {verb}", {**dict(zip(_POSITIONALS.get(verb, ["target", "text"]), values, strict=False)), **options}
    )


def _library_calls(code: str) -> list[Call]:
    """Calls of MCP tools and of Playwright, in JavaScript or Python."""
    found: list[tuple[int, Call]] = []
    for call in _CALL_TOOL.finditer(code):
        arguments = {key: value for key, _, value in re.findall(r"""(\w+)["']?: ?(["'`])(.*?)\2""", call[2] or "")}
        found.append((call.start(), Call(call[1], arguments)))
    for call in _PAGE_CALL.finditer(code):
        values = [value for value in (call["first"], call["second"]) if value]
        keys = ["url"] if call["verb"] == "goto" else ["value"] if call["locator"] else ["selector", "value"]
        arguments = dict(zip(keys, values, strict=False))
        found.append((call.start(), Call(call["verb"], arguments, target=target_in_code(call["locator"]))))
    return [call for _, call in sorted(found, key=lambda entry: entry[0])]


def _python(code: str, constants: Object) -> Script:
    script = Script(_library_calls(code))
    tree = parse_python(code)
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr | ast.stmt)] if tree else []
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                constants[name] = literal(value)
            case ast.Name(id=name, ctx=ast.Store()) if not constants.get(name):
                script.saves.add(name)
            case ast.Name(id=name, ctx=ast.Load()) if not constants.get(name):
                script.mentions.add(name)
            case ast.Constant(value=str(text)):
                script.printed.update(filter(None, map(str.strip, text.split("\n"))))
            case ast.Call() if call := _python_call(node, constants):
                script.calls.append(call)
    return script


def _python_call(node: ast.Call, constants: Object) -> Call | None:
    def value(argument: ast.expr) -> object:
        return constants.get(argument.id) if isinstance(argument, ast.Name) else literal(argument)

    match node.func:
        case ast.Name(id=name) if _PYTHON_TOOL.search(name) or _PYTHON_FETCH.fullmatch(name):
            pass
        case ast.Attribute(value=ast.Name(id=owner), attr=method) if _PYTHON_FETCH.search(f"{owner}.{method}"):
            name = "fetch"
        case _:
            return None
    arguments = {keyword.arg: value(keyword.value) for keyword in node.keywords if keyword.arg}
    return Call(name, {**({"input": decoded(value(node.args[0]))} if node.args else {}), **arguments})
