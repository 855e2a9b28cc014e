import json

import numpy as np
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from grader.cases.outputs import dump_output, load_output, to_output


@given(arrays(float, array_shapes(min_dims=0, min_side=0)))
def test_an_output_survives_its_journey(array):
    first, (second, third) = load_output(
        json.loads(json.dumps(dump_output(to_output((array, (1, None))))))
    )
    np.testing.assert_array_equal(first, array, strict=True)
    assert (second, third) == (1, "None")
