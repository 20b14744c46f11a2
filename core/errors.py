"""The errors that users see. Each message is one line that names the cause and the next step."""


class FilingraphError(Exception):
    """The root of every error that Filingraph raises on purpose."""


class InputError(FilingraphError):
    """A file, question, option or setting cannot be used as given."""


class NotFoundError(InputError):
    """A named company, document, run or decision does not exist."""


class QueryError(InputError):
    """A Cypher query is invalid, is not read-only, or passed a limit."""


class DownloadError(FilingraphError):
    """Something could not be fetched."""


class DatabaseError(FilingraphError):
    """Neo4j cannot be started, reached or safely used."""


class SourceError(FilingraphError):
    """A market data source cannot answer, and asking again will not help."""


class TransientSourceError(SourceError):
    """A source timed out, throttled or failed on its side. Asking again may work."""


class EmptySourceError(SourceError):
    """A source answered, and has nothing for this ticker or these dates."""


class RejectedKeyError(SourceError):
    """A source's key is missing or was refused."""


def raise_interrupt_behind(error: BaseException | None) -> None:
    """Code that Ctrl-C cut into can fail as it cleans up. That failure must not take the interrupt's place."""
    while error := error and error.__context__:
        if isinstance(error, KeyboardInterrupt):
            raise KeyboardInterrupt from None
