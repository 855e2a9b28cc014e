"""The stream that every variant depends on."""

import pytest

from question_bank.authoring import Random


def test_the_stream_never_changes():
    rng = Random("shapley", 7)
    assert [rng.integer(0, 999) for _ in range(4)] == [521, 571, 442, 981]


def test_seeds_take_structures_in_turn_and_redraws_keep_them():
    def structure(rng):
        return rng.rotate("ab"), rng.rotate("xyz")

    sources = [Random("any", seed) for seed in range(6)]
    first = [structure(rng) for rng in sources]
    for rng in sources:
        rng.redraw()
    assert len(set(first)) == 6
    assert [structure(rng) for rng in sources] == first


def test_a_set_has_no_order_to_draw_from():
    with pytest.raises(TypeError):
        Random("any", 0).shuffled({"a", "b"})
