from unittest.mock import MagicMock

import pytest

from doubles import Recorded, Scripted
from gateway import Gateway, build


@pytest.fixture
def scripted():
    return Scripted(replies=[])


def test_own_class():
    build(Scripted(replies=[])).invoke({})


def test_fixture(scripted):
    build(scripted).invoke({})


def test_mock():
    build(MagicMock()).invoke({})


def test_real_client():
    build(Recorded()).invoke({})  # expect: AGC001


def test_class_of_the_product():
    build(Gateway()).invoke({})  # expect: AGC001
