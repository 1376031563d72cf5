"""The exported page and the notebook's view, in Chromium."""

from dataclasses import replace
from pathlib import Path

import pytest
from serving import HOSTILE, check_decision, chromium, key, watched

import antecede
from antecede import AntecedeError, Document, Entity, Result
from antecede.cli.convert import convert
from antecede.formats.entities import mention_at
from antecede.formats.html.page import NOTEBOOK_CHARACTERS

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    path = tmp_path / "page.html"
    with watched(browser, path.as_uri()) as page:

        def visit(write):
            write(path)
            page.goto(path.as_uri())
            return page

        yield visit


def test_the_export_explains_and_keeps_markup_as_text(visit, resolver):
    result = resolver.resolve(Document(HOSTILE, id="<b>'a'</b>"))
    page = visit(lambda path: antecede.write(result, path))
    assert page.text_content("h2") == result.id
    assert page.text_content(".passage") == HOSTILE
    assert (page.locator("script").count(), page.locator("img, b").count()) == (1, 0)
    start = HOSTILE.index("She")
    page.click(f'.box[data-span="{start}-{start + 3}"]')
    check_decision(page, page, result.explain((start, start + 3)))


def test_gold_data_converts_with_its_relations(visit):
    page = visit(lambda path: convert(str(SAMPLES / "story.conllu"), str(path)))
    gold = antecede.read(SAMPLES / "story.conllu")
    assert page.locator(".passage").all_text_contents() == [result.text for result in gold]
    boxes = page.locator(".box[data-tag]").evaluate_all("(all) => all.map((e) => e.dataset.span)")
    assert set(boxes) == {key(m) for r in gold for entity in r.entities for m in entity.mentions}
    lines = sum(len(link.antecedents) for result in gold for link in result.links)
    assert page.locator(".overlay .relation").count() == lines > 0


def test_crossing_mentions_and_many_documents(visit):
    text = "one two three four"
    spans = [[(0, 7), (14, 18)], [(4, 13)]]
    entities = tuple(Entity(tuple(mention_at(text, span) for span in each)) for each in spans)
    page = visit(lambda path: antecede.write([Result(Document(text), entities)] * 40, path))
    last = page.locator("[data-view]").last
    last.evaluate("(view) => view.scrollIntoView()")
    last.locator('.box[data-span="14-18"]').click()
    assert last.locator(".passage").text_content() == text
    assert "".join(last.locator('.box[data-span="4-13"]').all_text_contents()) == "two three"
    assert last.locator(".arc.won").get_attribute("data-span") == "0-7"


def test_outputs_share_a_notebook_and_take_its_theme(visit, resolver):
    texts = [HOSTILE, "Omar repaired his bicycle."]
    outputs = [resolver.resolve(text)._repr_html_() for text in texts]
    page = visit(
        lambda path: path.write_text("<body style='color: white'><span class=box>a</span>")
    )
    # As Jupyter does: the markup is set as a whole, and its scripts are run afterwards.
    for output in outputs:
        page.evaluate(
            """(markup) => {
                const cell = document.body.appendChild(document.createElement("div"));
                cell.innerHTML = markup;
                const script = document.createElement("script");
                script.textContent = cell.querySelector("script").textContent;
                cell.append(script);
            }""",
            output,
        )
    assert page.locator(".passage").all_text_contents() == texts
    style = "(node) => getComputedStyle(node)"
    assert page.locator(".card").first.evaluate(f"{style}.colorScheme") == "dark"
    assert page.locator("body > .box").evaluate(f"{style}.borderStyle") == "none"


def test_without_scripts_a_notebook_shows_brackets(resolver):
    view = resolver.resolve("Omar repaired his bicycle.")._repr_html_()
    assert "<p>[Omar]<sub>1</sub> repaired [his]<sub>1</sub> bicycle.</p>" in view


def test_a_notebook_gets_only_the_start_of_a_long_text(resolver):
    result = resolver.resolve("Omar repaired his bicycle.")
    long = replace(result, document=Document(result.text + " And so on." * NOTEBOOK_CHARACTERS))
    view = long._repr_html_()
    assert len(view) < 6 * NOTEBOOK_CHARACTERS and "These are the first 20,000" in view


def test_html_is_only_written(tmp_path):
    antecede.write([], tmp_path / "none.htm")
    assert "no documents" in (tmp_path / "none.htm").read_text()
    with pytest.raises(AntecedeError, match="html can only be written"):
        antecede.read(tmp_path / "none.htm", "html")
