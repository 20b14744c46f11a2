"""The page's main paths, in a real browser."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from filingraph import FilingGraph

from support.interfaces import ODD, SMALL_FILING, load_suppliers

NETWORK = "document.querySelector('.canvas').network"


def labels(page):
    expect(page.locator(".canvas[aria-label]")).to_be_visible()
    return page.evaluate(f"{NETWORK}.body.data.nodes.get().map(node => node.label).filter(Boolean)")


def click_in_graph(page, label=None):
    """On the node whose label begins so, or else in the middle of the first edge."""
    labels(page)
    find = f"""label => {{
        const {{ nodes, edges }} = {NETWORK}.body;
        const node = Object.values(nodes).find(node => label && node.options.label?.startsWith(label));
        return {NETWORK}.canvasToDOM(node ?? Object.values(edges)[0].edgeType.getPoint(0.5));
    }}"""
    page.locator(".canvas").click(position=page.evaluate(find, label))


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_ask_then_verify_copy_and_download(sample, visit):
    page = visit(sample)
    question = "Who are Velmora's suppliers?"
    expect(page.get_by_text("What comes back")).to_be_visible()
    page.keyboard.type(question)
    page.keyboard.press("Enter")
    expect(page.locator(".steps li").last).to_contain_text("send")
    assert any(label.startswith("Tessolyn") for label in labels(page))

    page.locator("tr.opens", has_text="Ostrevan").locator("q").click()
    panel = page.locator("#evidence")
    expect(panel.locator("mark")).to_contain_text("We use Ostrevan Assembly")
    assert panel.get_by_role("link", name="EDGAR").get_attribute("href").startswith("https://www.sec.gov/")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    click_in_graph(page)
    expect(panel.locator("h2")).to_contain_text("supplies Velmora")
    expect(panel.locator("mark")).to_be_visible()

    page.reload()  # The address is a bookmark.
    press(page, "Copy as Markdown")
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == sample.ask(question).markdown.splitlines()
    with page.expect_download() as saved:
        press(page, "Download CSV")
    assert "Ostrevan" in Path(saved.value.path()).read_text(encoding="utf-8")
    for key in ("j", "Enter"):
        page.keyboard.press(key)
    expect(panel.locator("mark")).to_be_visible()


def test_explore(sample, visit):
    page = visit(sample, "explore")
    page.get_by_role("combobox").fill("velm")
    page.get_by_role("option").filter(has_text="VLMQ").click()
    expect(page.locator("h1")).to_contain_text("Velmora")
    page.get_by_role("link", name="Relationships").click()
    expect(page.locator(".findings h3")).to_have_count(0)
    page.locator(".chip", has_text="supplier").click()
    page.reload()
    expect(page.locator(".rows")).to_contain_text("Ostrevan")
    expect(page.locator(".rows")).not_to_contain_text("director")
    assert "Halvenor Lithography" not in labels(page)
    click_in_graph(page, "Tessolyn")
    press(page, "Expand")
    expect(page.locator(".legend")).to_contain_text("Officer of")
    assert "Halvenor Lithography" in labels(page)

    page.get_by_label("As of").fill("2024-06-30")
    press(page, "Apply")
    expect(page.locator("section.findings")).to_contain_text("Quarzell")
    page.get_by_label("As of").fill("")
    press(page, "Apply")
    expect(page.locator("section.findings")).to_contain_text("Ostrevan")
    page.get_by_role("link", name="Changes").click()
    expect(page.locator("section.findings", has_text="No longer named").first).to_contain_text("Quarzell")

    portfolio = sample.browse.portfolios()[0]
    page.goto(f"{page.url.partition('#')[0]}#/explore?{urlencode({'party': portfolio.id, 'tab': 'exposure'})}")
    page.get_by_placeholder("To which company?").fill("halv")
    page.get_by_role("option").click()
    expect(page.locator("thead").first).to_contain_text("Weight")
    expect(page.locator(".rows")).to_contain_text("Velmora")


def test_cypher(sample, visit):
    page = visit(sample, "cypher")
    editor = page.get_by_label("Cypher query")
    editor.fill("MATCH path = (:Company)-[:SUPPLIES]->(c:Company) WHERE 'VLMQ' IN c.tickers RETURN path")
    editor.press("Control+Enter")
    click_in_graph(page)
    expect(page.locator("#evidence mark")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("aside a", has_text="chokepoints").click()
    expect(page.locator("tbody")).to_contain_text("Kestrava")
    press(page, "Schema")
    expect(page.locator("aside summary", has_text="SUPPLIES")).to_be_visible()
    editor.fill("CREATE (:Note)")
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("Only reading")


def test_a_brief_is_read_and_approved(sample, visit):
    question = "Why did Velmora's stock fall after its Q4 2024 earnings?"
    page = visit(sample, f"ask?{urlencode({'q': question, 'mode': 'review'})}")
    page.locator(".prose li", has_text="Revenue was").locator(".cite").first.click()
    expect(page.locator("#evidence mark")).to_contain_text("Revenue")
    page.keyboard.press("Escape")
    expect(page.locator("#waiting")).to_have_text("1")
    page.keyboard.press("4")
    page.get_by_role("link", name=question).click()
    expect(page.locator("details", has_text="Trace")).to_contain_text("market")
    press(page, "Approve")
    page.get_by_label("Your name").fill("A. Reviewer")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Approve by A. Reviewer,")).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Download report")
    assert saved.value.suggested_filename.endswith(".html")


def test_an_edit_that_fails_the_check_comes_back_and_can_be_rejected(sample, visit):
    run = sample.ask("Summarise Velmora's latest report", review=True).run
    page = visit(sample, f"review?run={run}")
    press(page, "Edit")
    page.get_by_label("The report, in Markdown").fill("Revenue was $77.7 billion. [1]")
    page.get_by_label("Your name").fill("A. Reviewer")
    press(page, "Check and send")
    expect(page.locator("p.notice").first).to_contain_text("77.7")
    press(page, "Reject")
    press(page.locator("dialog[open]"), "Reject")
    expect(page.locator(".status").first).to_have_text("Rejected")
    assert [decision.action for decision in sample.trace(run).decisions] == ["edit", "reject"]


@pytest.fixture
def guarded(sample):
    with FilingGraph(api_token="a-token-of-enough-length") as graph:
        yield graph


def test_the_page_asks_for_the_token(guarded, visit):
    page = visit(guarded)
    page.get_by_label("FILINGRAPH_API_TOKEN").fill("a-token-of-enough-length")
    page.keyboard.press("Enter")
    expect(page.locator("#loaded")).to_contain_text("documents")


def test_from_an_empty_graph_to_a_first_filing(empty, visit):
    page = visit(empty)
    page.get_by_role("link", name="Add filings").click()
    files = {"pellwick.txt": SMALL_FILING.encode(), "broken.pdf": b"%PDF-1.7"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    expect(page.locator(".job")).to_contain_text("1 failed")
    failed = page.locator(".card", has_text="Files that failed")
    expect(failed).to_contain_text("broken.pdf")
    expect(page.locator("#loaded")).to_contain_text("1 document")
    press(failed, "Dismiss")
    expect(failed).to_be_hidden()
    press(page, "Remove")
    press(page.locator("dialog[open]"), "Remove")
    expect(page.locator("#loaded")).to_contain_text("0 documents")


def test_odd_text_stays_text_and_a_wrong_edge_is_rejected_where_it_is_seen(empty, visit):
    load_suppliers(empty.store, ODD, "Tarnhollow Optics", "Tarnhollow Optics Europe")
    page = visit(empty, f"ask?{urlencode({'q': 'Who supplies Alderquill?'})}")
    page.locator("tr.opens", has_text=ODD).locator("q").click()
    expect(page.locator("#evidence mark")).to_contain_text(ODD)
    expect(page.locator("main img, #evidence img")).to_have_count(0)
    press(page, "Reject as wrong")
    page.get_by_label("Why").fill(ODD)
    page.keyboard.press("Enter")
    expect(page.locator("tr.opens")).to_have_count(3)

    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("cell", name=ODD, exact=True)).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)
    press(page, "Undo")
    expect(page.get_by_text("None yet.")).to_be_visible()
    press(page, "Merge")
    expect(page.get_by_text("No two names look like one party.")).to_be_visible()
    assert ODD in [entity.name for entity in empty.neighbours("ALDQ", relation="suppliers").entities]


def test_five_hundred_neighbours_stay_readable(empty, visit):
    load_suppliers(empty.store, *(f"Invented{number:03} Parts" for number in range(500)))
    page = visit(empty, "explore?party=ALDQ&tab=neighbours")
    drawn = labels(page)
    (fold,) = [label for label in drawn if label.startswith("+")]
    assert len(drawn) < 40 and len(drawn) - 1 + int(fold.split()[1]) == 503
    assert page.locator("tr.opens").count() <= 30
    click_in_graph(page, "+")
    assert len(labels(page)) > len(drawn) and page.evaluate(f"{NETWORK}.getScale()") > 0.7
    page.get_by_label("Filter by name").fill("invented499")
    expect(page.locator("tr.opens")).to_have_count(1)
    assert "Invented499 Parts" in labels(page)
