from tests.judging.conftest import other, pool

__all__ = ["other", "pool"]
