"""A small chip industry, in EDGAR's formats. Its companies, people, products and figures are all invented."""

from pathlib import Path

# An invented index fund, for the `benchmark` setting: the sample has no prices of any real security.
BENCHMARK = "BMKQ"

QUESTIONS = (
    "Who are Velmora's suppliers?",
    "Who supplies Velmora's suppliers?",
    "Which directors sit on the boards of both Velmora and Kestrava?",
    "Why did Velmora's stock fall after its Q4 2024 earnings?",
)


def paths() -> list[Path]:
    return sorted(Path(__file__).with_name("data").iterdir())
