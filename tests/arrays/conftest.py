from tests.hands.conftest import kernel  # noqa: F401
