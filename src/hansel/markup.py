"""Tells a page's words from the element markup that agents print around them.

Logs show pages as indexed elements (`[3]<a>Log in</a>`), accessibility trees (`- link "Log in" [ref=e3]`) or Markdown.
An element's label, alternative text and value count as words of the page, unless they only repeat its text.
Every repetition in these patterns is bounded or possessive, so that hostile text takes linear time.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_TAGS = (
    "a|abbr|article|aside|b|body|br|button|code|dd|details|dialog|div|dl|dt|em|fieldset|figure|footer|form|h[1-6]|"
    "header|hr|html|i|iframe|img|input|label|legend|li|main|nav|ol|option|p|path|picture|section|select|small|span|"
    "strong|sub|summary|sup|svg|table|tbody|td|textarea|th|thead|time|tr|u|ul|video"
)
_ROLES = (
    "RootWebArea|StaticText|LineBreak|LabelText|DisclosureTriangle|"
    "alert|article|banner|blockquote|button|caption|cell|checkbox|code|"
    "columnheader|combobox|complementary|contentinfo|definition|dialog|document|emphasis|figure|form|generic|grid|"
    "gridcell|group|heading|iframe|image|img|link|list|listbox|listitem|main|menu|menubar|menuitem|navigation|option|"
    "paragraph|radio|radiogroup|region|row|rowgroup|rowheader|search|searchbox|separator|slider|spinbutton|status|"
    "strong|superscript|switch|tab|table|tablist|tabpanel|term|text|textbox|time|toolbar"
)
_QUOTED = r'"(?:[^"\\\n]|\\.){0,4000}+"'
_ATTRIBUTES = r"""(?:[ ]{1,4}+[\w:-]{1,40}+(?:=(?:"[^"]{0,4000}+"|'[^'\n]{0,4000}+'|[^\s>]{0,400}+))?){0,40}+"""
_LINE_MARKUP = rf"""
    (?:\|[\w()]{{1,20}}\|)?\*?\[\d{{1,6}}\]\*?<[\w-]{{1,40}}+[ ]?(?:(?P<bare>[^<>\n]{{0,2000}}+)(?P<shut>>))?
  | (?:-[ ])?\[\d{{1,6}}\]:?[ ](?=<) | \[\d{{1,6}}\]:[ ]"
  | (?:_|[A-Z]?\d{{1,6}})\[:\]
  | (?:-[ ]'?(?:{_ROLES})(?=[ ]["\[]|:|$)|(?:\d{{1,7}}[-:→][ \t]*+)?uid=\w++[ ]\w++|\[\w{{1,8}}\][ ](?:{_ROLES})\b)
    (?:[ ](?P<name>{_QUOTED}|'[^\n]{{0,2000}}'))?
    (?P<states>(?:[ ]\[[^\]\n]{{0,200}}+\]|[ ]@[\w.]{{1,20}}+
      |[ ][a-z]++(?:={_QUOTED}|:[ ](?:True|False))?(?=[ ]|$))*+)'?:?
  | (?:(?:{_ROLES})(?:[ ]\[\d{{1,6}}\][ ]?|[ ](?=['"].{{0,2000}}['"](?:$|[ ]\[))))
    (?P<label>'[^\n]{{0,2000}}'|"[^\n]{{0,2000}}")?(?:[ ]\[[a-z]++:[^\]\n]{{0,40}}+\])*+$
  | LayoutTable(?:Row|Cell)?$ | -[ ]/(?:url|placeholder):[^\n]*+
  | \[(?:Start|End)[ ]of[ ]page\]
  | \.\.\.[ ]\d{{1,9}}[ ]pixels[ ](?:above|below)[^\n]*+
  | \#\#\#[ ]Content[ ]of[ ]'\w++'[ ]component[^\n]*+
  | \#{{1,6}}[ ]
  | ```\w*+
"""
_INLINE_MARKUP = rf"""
    </[a-z][\w-]{{0,40}}+>
  | <(?:{_TAGS}|[a-z]{{1,20}}+-[a-z-]{{1,40}}+)(?P<attributes>{_ATTRIBUTES})[ ]?/?>
  | />(?=[ ]?$) | ";$ | ";\t\[\d{{1,6}}\]:[ ](?:<[a-z]{{1,10}}>[ ])?"
  | \[img[ ]-[ ](?P<image>alt="[^"\n]{{0,2000}}+")\]
  | !?\[(?=(?:[^\[\]\n]|\[[^\[\]\n]{{0,200}}+\]){{0,400}}+\]\((?:https?:|[/\#]|\.\.?/))
  | \]\((?:https?:|[/\#]|\.\.?/)(?:[^()\n]|\([^()\n]{{0,200}}+\)){{0,2000}}+\)
  | \*\*
  | \\t(?:(?:{_ROLES})[ ]\[\d{{1,6}}\])? | \\(?:n|xa0|u00a0|u202f) | \}},[ ]?\{{(?=["'])
"""
_MARKUP = re.compile(rf'^[ \t]*+(?:{_LINE_MARKUP})|(?=[<\[\]!*/\\"}}])(?:{_INLINE_MARKUP})', re.MULTILINE | re.VERBOSE)
_LABEL = re.compile(
    r"""(?<![\w-])(?:aria[-_]label|alt|title|value)=(?:"([^"]*+)"|'([^']*+)'|((?:(?![ ][\w-]{1,30}=|[ ]?/$).)*+))"""
)
_BARE_LABEL = re.compile(r"[^;]+")
_NAMED_ATTRIBUTE = re.compile(r"[a-z][\w-]{0,40}=")
_ROLE_ONLY = re.compile(rf"(?:(?:{_ROLES}|true|false|presentation|submit);?)*+")
_BARE_ATTRIBUTES = re.compile(r";\S")
_IDENTIFIER = re.compile(r"[a-z_-]*")


def markup_spans(text: str) -> list[Span]:
    """The stretches of `text` that are markup, in order, with none touching another."""
    spans: list[Span] = []
    for match in _MARKUP.finditer(text):
        start, end = match.span()
        if spans and spans[-1][1] == start:
            start = spans.pop()[0]
        if match.lastgroup and (match[match.lastgroup] or match["name"]):
            for word_start, word_end in _words_within(match):
                spans.append((start, word_start))
                start = word_end
        if start < end:
            spans.append((start, end))
    return spans


def readable(text: str) -> str:
    """`text` without its markup, blank lines and runs of spaces."""
    parts, position = [], 0
    for start, end in markup_spans(text):
        parts += [text[position:start], separator(text[start:end])]
        position = end
    lines = "".join([*parts, text[position:]]).split("\n")
    return "\n".join(" ".join(words) for line in lines if (words := line.split()))


def separator(markup: str) -> str:
    """What a stretch of markup leaves behind: a line break, a space, or nothing for emphasis and links in a line."""
    if "\n" in markup or markup == "\\n" or markup.startswith(("},", '";\t')):
        return "\n"
    return "" if markup.startswith(("**", "](")) or markup == "[" else " "


def _words_within(match: re.Match[str]) -> Iterator[Span]:
    """The labels and values inside one piece of markup."""
    for quoted in ("name", "label"):
        if match[quoted] and len(match[quoted]) > 2:
            yield match.start(quoted) + 1, match.end(quoted) - 1
    group = "bare" if match.lastgroup == "shut" else match.lastgroup or ""
    if group == "label" or not match[group]:
        return
    text, (start, end) = match.string, match.span(group)
    if group == "bare" and not _NAMED_ATTRIBUTE.match(text, start, end):
        if text[end - 1] == "/" and not _BARE_ATTRIBUTES.search(
            text, start, end
        ):  # `<a Log in/>`: these are the element's own words
            if not _ROLE_ONLY.fullmatch(text, start, end - 1):
                yield start, end - 1
            return
        labels = [
            m.span()
            for m in _BARE_LABEL.finditer(text, start, end - (text[end - 1] == "/"))
            if not _IDENTIFIER.fullmatch(m[0])
        ]
    else:
        labels = [m.span(m.lastindex or 0) for m in _LABEL.finditer(text, start, end)]
    seen = text[match.end() : match.end() + 400].partition("\n")[0] if labels else ""
    for label_start, label_end in labels:
        if (label := text[label_start:label_end].strip()) not in seen:
            seen += label
            yield label_start, label_end
