"""A saved model does not label what is unlike anything that it was fitted on."""

from itertools import product

import doings

MEALS = product(["ate", "cooked", "ordered"], ["pizza", "soup", "pasta", "rice", "a salad"])


def test_a_model_of_meals_leaves_the_gym_unlabelled_and_says_so(tmp_path, caplog):
    meals = [f"I {verb} {dish}." for verb, dish in MEALS] * 3
    doings.ActivityModel(extraction="paper").fit(texts=meals).save(tmp_path / "model")
    model = doings.load_model(tmp_path / "model")
    near, far = model.transform(texts=["I ate pizza.", "I went to the gym today."]).to_dicts()
    assert near["name"]
    assert (far["cluster"], far["name"]) == (None, None)
    assert far["fit"] < 0.5 < near["fit"]
    assert "1 of 2 activities are far" in caplog.text
