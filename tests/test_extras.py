import json
import shlex
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from gridclaim import GridclaimError, extras


def advice():
    with pytest.raises(GridclaimError, match="A kite needs the hardware extra") as caught:
        extras.require_extra("no_such_module", "hardware", "A kite")
    return shlex.split(str(caught.value).partition("Install it with: ")[2])


def test_a_module_that_is_there_is_returned():
    assert extras.require_extra("json", "hardware", "A kite") is json


def test_a_checkout_is_installed_by_its_path():
    assert advice()[-3:] == ["install", "--editable", f"{Path(__file__).resolve().parents[1]}[hardware]"]


def test_an_installed_copy_is_installed_from_where_it_came(monkeypatch, tmp_path):
    origin = json.dumps({"url": "file:///code/gridclaim", "vcs_info": {"vcs": "git"}})
    monkeypatch.setattr(extras, "__file__", str(tmp_path / "site-packages" / "gridclaim" / "extras.py"))
    monkeypatch.setattr(metadata, "distribution", lambda _: SimpleNamespace(read_text=lambda _: origin))
    assert advice()[-1] == "gridclaim[hardware] @ git+file:///code/gridclaim"
