"""The bearer token stays secret."""

import logging

import pytest

import fake_x
from doings.corpus.collect.searches import search_for
from doings.errors import InputError
from doings.settings.loading import load_settings


@pytest.mark.parametrize("token", [fake_x.TOKEN, fake_x.TOKEN + "\nmore", fake_x.TOKEN + "x"])
def test_the_token_is_never_shown(collect, caplog, monkeypatch, token):
    monkeypatch.setenv("X_BEARER_TOKEN", token)
    with caplog.at_level(logging.DEBUG):
        try:
            said = str(collect())
        except InputError as error:
            said = str(error)
    assert fake_x.TOKEN not in said + caplog.text


@pytest.mark.parametrize("status", [400, 401, 503])
def test_a_token_that_x_echoes_is_not_quoted(x, collect, caplog, status):
    echo = fake_x.status(status, detail=f"Bad {fake_x.TOKEN} or secret/token-for-tests \x1b[2J")
    x.faults = dict.fromkeys(range(1, 50), echo)
    with pytest.raises(InputError, match=r"Bad \[token\] or \[token\] \[2J") as stop:
        collect([search_for([f"I ran {n}"]) for n in range(20)])
    assert "token-for-tests" not in str(stop.value) + caplog.text


def test_the_token_does_not_travel_unencrypted():
    with pytest.raises(InputError, match="https"):
        load_settings(overrides={"collect": {"max_usd": "1", "api_url": "http://example.invalid"}})
