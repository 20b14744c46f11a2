"""Any number of invented 10-Ks, in which a few suppliers are named by nearly everyone."""

import random
from itertools import product
from pathlib import Path

YEARS = (2022, 2023, 2024)
_SYLLABLES = "bra cor del fen gal hul jor kel lun mor nev pra quil ros sav tor ul vex wyn zar".split()
_STEMS = ["".join(parts).capitalize() for parts in product(_SYLLABLES, repeat=3)]
random.Random(0).shuffle(_STEMS)
_TOPICS = (
    "cybersecurity, revenue, capital expenditures, lawsuits, employees, inventory, export controls, interest rates, "
    "research spending, warranties, leases, income taxes, patents, pricing, backlog, currency, goodwill, debt, tariffs"
).split(", ")
_CAUSES = "demand, regulation, competition, inflation, new products, our acquisitions, weather, labor costs".split(", ")
_EFFECTS = "rose sharply, fell, changed little, became harder to forecast, drew more of our attention".split(", ")
_RANKS = range(2000)
_POPULARITY = [1 / (rank + 1) for rank in _RANKS]


def company(number: int) -> str:
    return f"{_STEMS[number]} {('Systems', 'Devices', 'Materials', 'Networks')[number % 4]}, Inc."


def _person(number: int) -> str:
    given = ("Maria", "Thomas", "Helen", "Robert", "Susan", "David", "Laura")[number % 7]
    return f"{given} {'ABCDEFGH'[number % 8]}. {_STEMS[-1 - number % 6000]}"


def _paragraph(number: int) -> str:
    """One of a fixed pool, so that a large graph needs few new vectors."""
    dice = random.Random(number)
    topic = dice.choice(_TOPICS)
    return " ".join(
        f"Our exposure to {topic} {dice.choice(_EFFECTS)} because of {dice.choice(_CAUSES)}, and we expect "
        f"{dice.choice(_CAUSES)} to affect {dice.choice(_TOPICS)} next year."
        for _ in range(5)
    )


def _report(number: int, year: int, paragraphs: int) -> str:
    lasting, yearly = random.Random(number), random.Random(number * 10_000 + year)

    def parties(count: int) -> str:
        chosen = [*lasting.choices(_RANKS, _POPULARITY, k=count - 1), *yearly.choices(_RANKS, _POPULARITY)]
        return " and ".join(company(other) for other in dict.fromkeys(chosen) if other != number)

    def prose(count: int) -> list[str]:
        return [_paragraph(index) for index in yearly.sample(range(3000), count)]

    risks = [
        line
        for text in prose(paragraphs // 4)
        for line in (
            f"<b>Changes in {text.split()[3]} could harm our results, as could {yearly.choice(_CAUSES)}.</b>",
            text,
        )
    ]
    titles = ["Chief Executive Officer and Director", "Chief Financial Officer", *["Director"] * 6]
    people = [number * 2, number * 2 + 1, *lasting.sample(range(2000, 6000), 6)]
    signatures = "".join(
        f"<tr><td>/s/ {_person(person)}</td><td>{title}</td><td>February 20, {year + 1}</td></tr>"
        for person, title in zip(people, titles, strict=True)
    )
    lines = [
        "This filing is invented.",
        "<b>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</b>",
        "<b>FORM 10-K</b>",
        f"For the fiscal year ended December 31, {year}",
        f"<b>{company(number)}</b>",
        "(Exact name of registrant as specified in its charter)",
        "<b>Item 1. Business</b>",
        f"Our suppliers include {parties(5)}",
        f"Our competitors include {parties(6)}",
        f"Sales to {company(lasting.randrange(2000))} were {yearly.randint(10, 30)}% of our revenue in {year}.",
        *prose(paragraphs // 4),
        "<b>Item 1A. Risk Factors</b>",
        *risks,
        "<b>Item 7. Management's Discussion and Analysis of Financial Condition and Results of Operations</b>",
        *prose(paragraphs // 2),
        "<b>SIGNATURES</b>",
        "Pursuant to the requirements of the Securities Exchange Act of 1934, this report has been signed below by the "
        "following persons on behalf of the registrant and in the capacities and on the dates indicated.",
    ]
    return f"<html><body>{''.join(f'<p>{line}</p>' for line in lines)}<table>{signatures}</table></body></html>"


def write(folder: Path, numbers: range, paragraphs: int) -> list[Path]:
    """The filings with these numbers. Each company files for three years."""
    paths = []
    for number in numbers:
        filer, year = divmod(number, len(YEARS))
        paths.append(folder / f"{filer}_{YEARS[year]}.htm")
        paths[-1].write_text(_report(filer, YEARS[year], paragraphs), encoding="utf-8")
    return paths
