"""Settings, from arguments, then the environment, then `settings.toml` in the home."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from filingraph.errors import InputError

DEFAULT_EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FILINGRAPH_", env_ignore_empty=True, validate_by_name=True, hide_input_in_errors=True
    )

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("filingraph", appauthor=False))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("filingraph", appauthor=False))

    neo4j_uri: str | None = Field(None, validation_alias="NEO4J_URI")
    neo4j_username: str = Field("neo4j", validation_alias="NEO4J_USERNAME")
    neo4j_password: SecretStr | None = Field(None, validation_alias="NEO4J_PASSWORD")
    neo4j_database: str = Field("neo4j", validation_alias="NEO4J_DATABASE")
    heap: str = Field("1g", pattern=r"^\d+[mMgG]$")
    idle_seconds: float = Field(1800, gt=0)
    maven_mirror: str | None = None

    # None means the model that the graph was embedded with, or the default for a new graph.
    embedder: str | None = None
    device: str = "cpu"

    edgar_identity: str | None = None
    edgar_url: str = "https://www.sec.gov"
    edgar_data_url: str = "https://data.sec.gov"

    market_sources: Annotated[list[Literal["files", "yahoo", "alphavantage"]], NoDecode] = Field(["files"])
    alphavantage_key: SecretStr | None = None
    alphavantage_url: str = "https://www.alphavantage.co"
    yahoo_url: str | None = None  # an address that stands in for all of Yahoo's hosts
    benchmark: str = "SPY"
    source_timeout: float = Field(15, gt=0)

    llm: str | None = None
    llm_url: str | None = None
    llm_timeout: float = Field(120, gt=0)
    retry_seconds: float = Field(1, ge=0)  # the first wait before a source or model is asked again; it then doubles
    # LangSmith's own variables are not enough to switch tracing on: questions reveal positions.
    langsmith: bool = False

    api_token: SecretStr | None = None

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("market_sources", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value


def load_settings(**given: Any) -> Settings:
    """Settings with the keywords that are not None laid over the environment and the home's file."""
    try:
        outer = Settings(**{name: value for name, value in given.items() if value is not None})
        path = outer.home / "settings.toml"
        if not path.is_file():
            return outer
        try:
            saved = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise InputError(f"{path} is not valid TOML in UTF-8: {error}") from error
        saved = {name.lower(): value for name, value in saved.items()}
        return Settings(**saved | {name: getattr(outer, name) for name in outer.model_fields_set})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"Setting {problem['loc'][0]}: {problem['msg']}. See docs/settings.md.") from error
