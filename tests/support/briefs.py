"""Questions about the invented sample, and ways to read a reply."""

LOOKUP = "Who are Velmora's suppliers?"
BRIEF = "Why did Velmora's stock fall after its February 2025 earnings, and how did results compare with expectations?"
SUMMARY = "Summarise Velmora's latest earnings release"
TEXT = "What does Velmora say about export controls?"


def path(reply):
    return [step.node for step in reply.trace]


def attempts(reply, node):
    return [(step.source, step.attempt, step.ok) for step in reply.trace if step.node == node]


def text(reply):
    """The report as it reads, without its list of sources."""
    return reply.markdown.partition("\n## Sources")[0].replace("\\", "")
