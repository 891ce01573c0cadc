import pytest

import rankhands as rh
from rankhands._hands.kernel import using


@pytest.fixture(params=rh.kernels())
def kernel(request):
    """Runs the test once on each kernel that this CPU has."""
    with using(request.param):
        yield request.param
