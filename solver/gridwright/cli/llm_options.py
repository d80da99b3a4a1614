"""The options that name a language model."""

import os
from dataclasses import dataclass
from typing import Annotated

from gridwright import api
from gridwright.cli.parameters import Option
from gridwright.model.messages import InputError

_TIMEOUT = "GRIDWRIGHT_LLM_TIMEOUT"


@dataclass(frozen=True)
class ModelOptions:
    llm: Annotated[
        str | None,
        Option(
            metavar="URL",
            envvar="GRIDWRIGHT_LLM",
            help="An OpenAI-compatible server, to write the clues that are lacking; by default "
            "$GRIDWRIGHT_LLM. Its key is read from $GRIDWRIGHT_LLM_KEY.",
        ),
    ] = None
    llm_model: Annotated[
        str | None,
        Option(
            metavar="NAME",
            envvar="GRIDWRIGHT_LLM_MODEL",
            help="Its model; by default $GRIDWRIGHT_LLM_MODEL, or else the first that it lists.",
        ),
    ] = None

    def model(self) -> "api.LanguageModel | None":
        if not self.llm:
            if self.llm is None and self.llm_model not in (None, os.getenv("GRIDWRIGHT_LLM_MODEL")):
                raise InputError("--llm-model needs a server; name one with --llm URL")
            return None
        try:
            timeout = float(os.getenv(_TIMEOUT) or api.LanguageModel.timeout)
        except ValueError:
            raise InputError(f"${_TIMEOUT} must be a number of seconds") from None
        return api.LanguageModel(self.llm, self.llm_model or None, timeout=timeout)
