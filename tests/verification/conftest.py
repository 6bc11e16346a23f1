from tests.cli.conftest import bura, refusal

__all__ = ["bura", "refusal"]
