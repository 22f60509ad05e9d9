"""An optional language model, kept honest by the checker. Nothing imports this unless a model is named."""

from ruleqa.llm.assistant import Assistant
from ruleqa.llm.model import Model

__all__ = ["Assistant", "Model"]
