import re

import pytest

from tui.art.picture import Picture
from tui.art.themes import THEMES
from tui.play.inputs import Amount, Option, PickMany, PickOne, Text, switch
from tui.play.questions import Choice, nothing
from tui.web.markup import ART, art, render, spans, theme_css
from tui.web.shown import Shown
from tui.words.line import Line, styled

MARKUP = "\"'><script>"


def every_kind(words):
    options = [Option(1, words), Option(2, words)]
    return [
        Text("text", words, str(words), print, help=words),
        Amount("amount", words, 5, print, range(10), reads=lambda _: words),
        PickOne("select", words, options * 3, 1, print),
        PickOne("noted", words, [Option(1, words, words)], 1, print),
        PickMany("many", words, options, [2], print),
        switch("switch", words, True, print),
        Choice("closed", nothing, words, note=words, why_not=words),
        Choice("ok", nothing, words),
    ]


@pytest.mark.parametrize("words", [MARKUP, styled(MARKUP, "bold #ff0000")])
def test_a_question_offers_every_entry_and_its_words_stay_text(words):
    entries = every_kind(words)
    html = render("question.html", question=Shown("any", words, [words], entries, "ok", serial="7"))
    assert "<script" not in html
    assert not re.search(r'="[^"]*<span', html), "a styled line is printed in an attribute"
    assert set(re.findall(r'data-q="7" data-(?:input|choice)="(\w+)"', html)) == {it.id for it in entries}
    assert re.findall(r'data-choice="(\w+)" data-obvious', html) == ["ok"]
    assert re.findall(r'data-choice="(\w+)" aria-disabled', html) == ["closed"]


@pytest.mark.parametrize(
    ("style", "attributes"),
    [
        ("bold gold", 'class="bold gold"'),
        ("dim bold #ff8800", 'class="bold tint" data-vars="c:#ff8800"'),
        ("ink on gold", 'class="filled" data-vars="c:var(--ink);on:var(--gold)"'),
        ("reverse #ff8800 on ink", 'class="reverse filled" data-vars="c:var(--ink);on:#ff8800"'),
    ],
)
def test_a_style_becomes_classes_and_variables(style, attributes):
    assert spans(Line("a ", styled("b", style))) == f"a <span {attributes}>b</span>"


def test_a_picture_is_kept_once_under_its_content():
    address = art(Picture.of("aa. .ab", {"a": "#111111", "b": "#222222"}))
    assert address == art(Picture(["xx ", " xy"], {"x": "#111111", "y": "#222222"}))
    paths = re.findall(r'fill="(.*?)" d="(.*?)"', ART[address.removeprefix("art/").removesuffix(".svg")])
    assert paths == [("#111111", "M0 0h2v1H0zM1 1h1v1H1z"), ("#222222", "M2 1h1v1H2z")]


def test_every_theme_has_colours_that_a_browser_knows():
    css = theme_css()
    assert all(f"[data-theme={theme}]" in css for theme in THEMES if theme not in ("dark", "terminal"))
    assert all(value.startswith("#") for value in re.findall(r"--\w+:([^;]+)", css))
