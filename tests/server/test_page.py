"""The page in Chromium, checked against the library. Fixtures fail on any console error."""

import pytest
from serving import HOSTILE, check_decision, key

import antecede
from antecede.core.settings import MethodSettings
from antecede.encoding.encoder import Encoder
from antecede.evaluation.pronouns import THIRD_PERSON, pronoun_accuracy
from antecede.formats.jsonl.reader import from_record
from antecede.models.catalogue import NAMES
from antecede.server.explorer.comparison import disagreements
from antecede.server.explorer.passages import passages
from antecede.training.corpus import Source, read_corpora

GOLD = {record["id"]: from_record(record) for record in passages()}
TEXT = GOLD["Mixed genders"].text


def settled(page):
    page.wait_for_selector("main[aria-busy=false]")


def pick(page, control, value):
    page.select_option(control, value)
    settled(page)


def click(page, selector):
    # Not by position, since the middle of a box may belong to one inside it.
    page.locator(selector).first.dispatch_event("click")
    settled(page)


def type_in(page, text):
    page.click("#edit")
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    settled(page)


def at(word, text=TEXT):
    return text.index(word), text.index(word) + len(word)


def box(span):
    return f'#view-text .box[data-span="{span[0]}-{span[1]}"]'


def spans(page, selector):
    return page.locator(selector).evaluate_all("(all) => all.map((each) => each.dataset.span)")


def chosen(page):
    return tuple(map(int, spans(page, "#view-text .chosen")[0].split("-")))


def check(page, result, stage="#texts > div", panel=0):
    explanation = result.explain(chosen(page))
    check_decision(
        page.locator(stage).nth(panel), page.locator(".decision").nth(panel), explanation
    )


def test_boxes_and_entities_are_the_librarys(page, resolver):
    result = resolver.resolve(TEXT)
    assert page.text_content("#view-text .passage") == TEXT
    linked = set()
    for number, entity in enumerate(result.entities, 1):
        own = list(map(key, entity.mentions))
        linked |= set(own)
        assert spans(page, f'#view-text .box[data-tag="{number}"]') == own
        page.hover(f"#entities li:nth-child({number}) button")
        assert spans(page, ".box.lit") == own
    considered = {f"{start}-{end}" for start, end in result._explanations}
    assert set(spans(page, ".passage .box.grey")) == considered - linked
    assert page.locator(f"{box(at('her brother'))} > .box").all_text_contents() == ["her"]
    page.click("#entities button")
    page.hover("h1")
    assert spans(page, ".box.lit") == list(map(key, result.entities[0].mentions))


def test_each_pronoun_by_keyboard_click_and_play(page, resolver):
    result = resolver.resolve(TEXT)
    pronouns = [s for s in result._explanations if TEXT[slice(*s)].lower() in THIRD_PERSON]
    page.focus("#view-text .frame")
    for span in pronouns:
        assert chosen(page) == span
        check(page, result)
        page.keyboard.press("ArrowRight")
        settled(page)
    click(page, '[aria-label="Previous pronoun"]')
    assert chosen(page) == pronouns[-1]
    page.press("#view-text .frame", "Escape")
    settled(page)
    assert spans(page, ".arc") == []
    page.click(box(pronouns[-3]))
    settled(page)
    click(page, "#toolbar .play")
    page.wait_for_selector(f"{box(pronouns[-1])}.chosen")
    page.wait_for_selector("#toolbar .play:has-text('Play')")
    assert chosen(page) == pronouns[-1]


def test_each_passage_shows_its_accuracy(page, resolver):
    for title, gold in GOLD.items():
        pick(page, "#passage", title)
        accuracy = pronoun_accuracy([gold], [resolver.resolve(gold.text)])
        shown = page.text_content("[data-readout=accuracy]").partition("%")[0]
        assert int(shown) == pytest.approx(100 * accuracy, abs=0.5)


def test_every_model_can_be_chosen(page, shelf):
    text = "Ida thanked Tom because he had helped her."
    type_in(page, text)
    for name in NAMES:
        pick(page, "#model", name)
        result = shelf.resolver(name).resolve(text)
        click(page, box(max(result._antecedents)))
        check(page, result)


def test_sliders_follow_without_the_encoder(page, shelf, monkeypatch):
    pick(page, "#model", "similarity")
    assert [page.input_value(slider) for slider in ("#w", "#tau")] == ["0.55", "0.35"]
    click(page, box(at("She")))
    runs, vectors = [], Encoder.vectors
    monkeypatch.setattr(Encoder, "vectors", lambda *all: runs.append(1) or vectors(*all))

    def check_with(**settings):
        settled(page)
        assert not runs
        check(page, shelf.resolver("similarity", MethodSettings(**settings)).resolve(TEXT))
        assert runs.pop()

    check_with()
    track = page.locator("#w").bounding_box()
    middle = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + track["width"] * 0.55, middle)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * 0.9, middle, steps=8)
    w = float(page.input_value("#w"))
    assert w > 0.8
    check_with(w=w)
    page.mouse.up()
    page.fill("#tau", "0.05")
    check_with(w=w, tau=0.05)
    page.uncheck("#agreement")
    check_with(w=w, tau=0.05, agreement=False)
    page.click("text=/Show \\d+ more/")
    page.click("h1")
    check_with(w=w, tau=0.05, agreement=False)
    page.click("#reset")
    check_with()


def test_two_models_with_their_disagreements(page, shelf):
    title = "A dog, a cat and a tree"
    pick(page, "#passage", title)
    pick(page, "#rival", "similarity")
    results = [shelf.resolver(name).resolve(GOLD[title].text) for name in (None, "similarity")]
    differing = [f"{a}-{b}" for (a, b), _ in disagreements(*results, pronouns_only=True)]
    assert differing and spans(page, ".box.differs") == differing * 2
    click(page, "#differences li:last-child button")
    assert spans(page, ".box.chosen") == [differing[-1]] * 2
    for panel, result in enumerate(results):
        check(page, result, panel=panel)


def test_hobbs_steps_through_its_tree(page, shelf):
    pick(page, "#model", "hobbs")
    click(page, box(at("She")))
    page.click("#tab-tree")
    result = shelf.resolver("hobbs").resolve(TEXT)
    explanation = result.explain(at("She"))
    assert spans(page, ".node.won.current") == [key(explanation.chosen)]
    for _ in range(explanation.candidates.index(explanation.chosen) + 1):
        click(page, '[aria-label="Previous proposal"]')
    assert spans(page, ".node.current") == []
    tree = result.document._trees[-1]
    nodes = {"{}-{}".format(*result.document._char_span(n.first, n.stop)) for n in tree.walk()}
    assert "{}-{}".format(*at("She")) in set(spans(page, ".node")) <= nodes
    for candidate in explanation.candidates:
        click(page, '[aria-label="Next proposal"]')
        assert spans(page, ".node.current") == [key(candidate)]
        caption = page.text_content(".caption")
        assert f"Step {candidate.parts['step']}" in caption
        assert (candidate.ruled_out or "agrees") in caption
    pick(page, "#model", "word-level")
    assert page.is_hidden("#tab-tree") and page.is_visible("#view-text")


def test_the_scene_has_the_same_arcs_and_orbits(page, resolver):
    click(page, box(at("She")))
    page.press("#tab-text", "ArrowRight")
    check(page, resolver.resolve(TEXT), "#view-scene")

    def picture():
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        path = page.get_attribute("#view-scene .arc.won .line", "d")
        return path, page.evaluate("document.querySelector('canvas').toDataURL()")

    seen = [picture()]
    frame = page.locator("canvas").bounding_box()
    page.mouse.move(frame["x"] + 100, frame["y"] + 50)
    page.mouse.down()
    page.mouse.move(frame["x"] + 200, frame["y"] + 80)
    page.mouse.up()
    seen.append(picture())
    page.press("canvas", "ArrowLeft")
    seen.append(picture())
    page.click('[aria-label="Zoom in"]')
    seen.append(picture())
    assert [len(set(each)) for each in zip(*seen, strict=True)] == [4, 4]
    page.click('[aria-label="Reset the view"]')
    path = picture()[0]
    assert path == seen[0][0]

    (winner,) = spans(page, "#view-scene .arc.won")
    x, y = map(float, path.rpartition("L")[2].split(","))
    page.mouse.click(frame["x"] + x, frame["y"] + y + 10)
    settled(page)
    assert spans(page, "#view-text .chosen") == [winner]


def test_the_rewrite_marks_its_changes(page, resolver):
    result = resolver.resolve(TEXT)
    page.click("#tab-rewrite")
    for tag, side in (("del", "old"), ("ins", "new")):
        assert page.locator(tag).all_text_contents() == [getattr(e, side) for e in result.edits()]
    page.uncheck("text=Show the old words")
    assert page.inner_text(".rewritten") == result.rewrite()


def download(page, format, folder):
    page.select_option("#format", format)
    with page.expect_download() as started:
        page.click("#download")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_corrected_result_is_ready_for_training(page, tmp_path):
    text = "Tom met Bob at noon. He lost his hat and never found the thing."
    type_in(page, text)
    click(page, box(at("He", text)))
    page.click("#unlink")
    settled(page)
    assert "no antecedent, by your correction" in page.text_content(".sentence")
    page.click("#undo")
    settled(page)
    assert spans(page, ".corrected") == []
    page.click("#pick")
    click(page, box(at("Bob", text)))
    click(page, box(at("the thing", text)))
    page.select_option("#target", page.get_attribute("option:has-text('[his hat]')", "value"))
    click(page, "#link")

    for format in ("jsonl", "json", "conll", "conllu", "clusters"):
        ((annotated,),) = read_corpora([Source(download(page, format, tmp_path), "ontonotes")])
        entities = {}
        for mention in annotated.layers[0].mentions:
            words = annotated.document.words[slice(*mention.span)]
            entities.setdefault(mention.entity, []).append(" ".join(words))
        assert sorted(entities.values()) == [["Bob", "He", "his"], ["his hat", "the thing"]]
    assert "Bob lost Bob's hat" in download(page, "text", tmp_path).read_text()
    assert "[Bob]<sub>1</sub>" in download(page, "html", tmp_path).read_text()


def test_a_missed_mention_can_be_added_and_linked(page, tmp_path):
    page.evaluate(
        """() => {
            const { firstChild } = [...document.querySelectorAll(".words")]
                .find((each) => each.textContent.includes("complained about"));
            getSelection().setBaseAndExtent(firstChild, 3, firstChild, 6);
        }"""
    )
    page.click("#add")
    settled(page)
    assert chosen(page) == at("complained")
    page.select_option("#target", page.get_attribute("option:has-text('[the noise]')", "value"))
    click(page, "#link")
    click(page, box(at("She")))
    click(page, '[aria-label="Link to Nadia Rahman"]')
    (result,) = antecede.read(download(page, "jsonl", tmp_path))
    entities = [[mention.text for mention in entity.mentions] for entity in result.entities]
    assert ["complained", "the noise"] in entities
    assert entities[0] == ["Nadia Rahman", "her", "she", "She"]


def test_relations_singletons_and_scheme(page, resolver):
    pick(page, "#passage", "Relations")
    page.check("#relations")
    settled(page)
    result = resolver.resolve(GOLD["Relations"].text, relations=True)
    drawn = ".overlay .relation"
    assert page.locator(drawn).evaluate_all("(all) => all.map((e) => e.dataset.relation)") == [
        link.relation for link in result.links for _ in link.antecedents
    ]
    assert spans(page, ".passage .non-referring") == [f"{a}-{b}" for a, b in result.non_referring]
    looks = page.locator(".legend .mark").evaluate_all("(all) => all.map((e) => e.outerHTML)")
    assert len(set(looks)) == len({link.relation for link in result.links}) > 2
    link = result.links[-1]
    click(page, box(link.mention))
    assert f"Relation: {link.relation}" in page.text_content(".sentence")
    page.uncheck(".legend >> text=anaphora")
    assert page.locator(f"{drawn}[data-relation=anaphora]").count() == 0
    page.uncheck("#relations")
    page.check("#singletons")
    pick(page, "#scheme", "litbank")
    result = resolver.resolve(result.text, singletons="keep", scheme="litbank")
    expected = {key(mention) for entity in result.entities for mention in entity.mentions}
    assert set(spans(page, ".passage .box[data-tag]")) == expected


def test_a_file_opens_with_its_gold_answers(page, tmp_path):
    gold = [GOLD["Dialogue"], GOLD["Cataphora"]]
    with pytest.warns(antecede.AntecedeWarning):
        antecede.write(gold, tmp_path / "gold.conll")
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files(tmp_path / "gold.conll")
    page.wait_for_selector("optgroup[label='gold.conll']", state="attached")
    page.select_option("#passage", index=len(GOLD) + 2)
    settled(page)
    assert (
        page.text_content("#view-text .passage") == antecede.read(tmp_path / "gold.conll")[1].text
    )
    assert "%" in page.text_content("[data-readout=accuracy]")

    page.set_input_files("#file", {"name": "a.pdf", "mimeType": "text/plain", "buffer": b"%PDF-1"})
    assert "a.pdf: This is a PDF file" in page.wait_for_selector("#error").text_content()
    assert "422" in page.faults.pop()


def test_markup_stays_text(page, resolver):
    type_in(page, HOSTILE)
    assert page.text_content("#view-text .passage") == HOSTILE
    click(page, box(at("She", HOSTILE)))
    assert page.text_content("#view-text .chosen") == "She"
    check(page, resolver.resolve(HOSTILE))
    for tab in ("#tab-scene", "#tab-rewrite"):
        page.click(tab)
    assert page.locator("main script, main img").count() == 0
    page.fill("#text", "")
    page.wait_for_selector("text=There is no mention")


def test_themes_and_a_narrow_screen(page):
    def brightness():
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.select_option("#theme", "light")
    assert brightness() > 200
    page.set_viewport_size({"width": 360, "height": 700})
    pick(page, "#rival", "hobbs")
    for tab in ("text", "scene", "tree", "rewrite"):
        page.click(f"#tab-{tab}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
