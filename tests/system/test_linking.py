"""Machine code that calls functions from outside itself."""

import subprocess
import sys

import pytest
from llvmlite import binding as llvm

from gridwright.system.linking import link, undefined_symbols

CALLER = """
declare double @{0}(double)
define double @entry(double %x) {{
    %y = call double @{0}(double %x)
    ret double %y
}}
"""

# Another library's function of the same name comes first, as it can on Windows.
WITH_A_RIVAL = """
import ctypes, sys
from llvmlite import binding as llvm
from gridwright.system.linking import link

Function = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)
rival = Function(lambda x: -1)
llvm.add_symbol("log10", ctypes.cast(rival, ctypes.c_void_p).value)
print(Function(link(sys.stdin.buffer.read(), "entry"))(1000))
"""


def code_that_calls(name, triple=None):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    try:
        target = llvm.Target.from_triple(triple or llvm.get_process_triple())
    except RuntimeError:
        pytest.skip(f"this build of LLVM cannot compile for {triple}")
    machine = target.create_target_machine(codemodel="default" if triple else "jitdefault")
    return machine.emit_object(llvm.parse_assembly(CALLER.format(name)))


@pytest.mark.parametrize("system", ["unknown-linux-gnu", "apple-darwin", "pc-windows-msvc-elf"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_what_an_object_file_needs_is_found_on_each_system(processor, system):
    assert undefined_symbols(code_that_calls("absent", f"{processor}-{system}")) == {"absent"}


def test_a_missing_function_is_named_before_the_code_can_run():
    with pytest.raises(OSError, match=r"has no function absent$"):
        link(code_that_calls("absent"), "entry")


def test_maths_functions_are_bound_without_compiling():
    command = [sys.executable, "-c", WITH_A_RIVAL]
    assert float(subprocess.check_output(command, input=code_that_calls("log10"))) == 3
