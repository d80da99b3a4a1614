"""What is installed on each platform."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from support import ROOT, fill

from gridwright import InputError

DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
LOCKED = (ROOT / "requirements.lock").read_text("utf-8").splitlines()[1:]
INTEL_MAC = "darwin", "x86_64"
OTHERS = [("darwin", "arm64"), ("win32", "AMD64"), ("linux", "x86_64"), ("linux", "aarch64")]


def requirements_on(platform, lines):
    environment = dict(zip(("sys_platform", "platform_machine"), platform, strict=True))
    return [x for x in map(Requirement, lines) if not x.marker or x.marker.evaluate(environment)]


@pytest.mark.parametrize("platform", [INTEL_MAC, *OTHERS], ids="-".join)
def test_the_lock_has_one_fitting_version_of_each_dependency(platform):
    locked = requirements_on(platform, LOCKED)
    assert not any(x.url for x in locked)
    for declared in requirements_on(platform, DECLARED):
        ((pin,),) = (x.specifier for x in locked if x.name == declared.name)
        assert pin.version in declared.specifier, declared


@pytest.mark.parametrize("platform", [INTEL_MAC, *OTHERS], ids="-".join)
def test_only_an_intel_mac_goes_without_what_has_no_wheel_for_it(platform):
    declared = requirements_on(platform, DECLARED)
    has_constraint = any(x.name == "python-constraint2" for x in declared)
    takes_a_new_numba = all("0.63" in x.specifier for x in declared if x.name == "numba")
    assert has_constraint == takes_a_new_numba == (platform != INTEL_MAC)


def test_the_reference_engine_says_what_it_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "constraint", None)
    monkeypatch.delitem(sys.modules, "gridwright.fill.reference", raising=False)
    with pytest.raises(InputError, match="pip install python-constraint2"):
        fill("...", "CAT", engine="reference")
