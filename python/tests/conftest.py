import os
import sysconfig

import pairkit
import pytest


@pytest.fixture(params=["bls12-381", "bn254", "bls12-377", "kss16-330", "kss18-348"])
def c(request):
    """Curves of several sizes and shapes."""
    return pairkit.curve(request.param)


@pytest.fixture(params=["G1", "G2", "GT"])
def group(c, request):
    return getattr(c, request.param)


@pytest.fixture(params=["G1", "G2"])
def points(c, request):
    return getattr(c, request.param)


@pytest.fixture
def bls():
    return pairkit.curve("bls12-381")


@pytest.fixture
def bn():
    return pairkit.curve("bn254")


@pytest.fixture
def rng():
    return pairkit.Rng("tests")


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """An empty working folder, with this interpreter's `pairkit` command first on the path."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
