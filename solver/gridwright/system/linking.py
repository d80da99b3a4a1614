"""Loading an object file's machine code into this process."""

import re
import struct
from collections.abc import Iterator

_ELF = b"\x7fELF"
_ELF_SYMBOL_TABLE, _MACH_O_SYMBOL_TABLE = 2, 2
_MACH_O_UNDEFINED = 1  # The type of an external symbol that lies in no section.
_MADE_BY_THE_LINKER = {"", "_GLOBAL_OFFSET_TABLE_"}
_IN_ANY_C_LIBRARY = re.compile("memcpy|memmove|memset|bzero|chkstk")


def link(code: bytes, symbol: str) -> int:
    """Load the object file for good, and return the address of one of its functions.

    Raises OSError if the code calls a function that this process lacks. LLVM would link such code
    without complaint, and it would crash when it ran.
    """
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    # Making an engine also makes this process's own symbols known to LLVM.
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    needed = undefined_symbols(code)
    if not all(map(_IN_ANY_C_LIBRARY.search, needed)):  # Importing Numba is slow.
        for name, address in _functions_of_numba().items():
            llvm.add_symbol(name, address)
    if missing := sorted(name for name in needed if not llvm.address_of_symbol(name)):
        names = ", ".join(missing)
        raise OSError(f"cannot load the compiled code: this system has no function {names}")
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    entry: int = engine.get_function_address(symbol)
    engine.detach()  # The code stays for good, since a thread may be in it as Python exits.
    return entry


def _functions_of_numba() -> dict[str, int]:
    """Return the addresses of Numba's own C code, and of the maths functions that it would use.

    Windows may have several C libraries loaded, so LLVM must be told which one to take.
    """
    from numba import _helperlib
    from numba.core.intrinsics import INTR_MATH

    helpers = vars(_helperlib)["c_helpers"]
    own = {f"numba_{name}": address for name, address in helpers.items()}
    return own | {name: helpers[name] for name in INTR_MATH}


def undefined_symbols(code: bytes) -> set[str]:
    """Return the names of what a 64-bit object file uses and does not hold.

    LLVM writes Mach-O on macOS, and ELF elsewhere, even on Windows.
    """
    names = _undefined_in_elf(code) if code.startswith(_ELF) else _undefined_in_mach_o(code)
    return set(names) - _MADE_BY_THE_LINKER


def _undefined_in_elf(code: bytes) -> Iterator[str]:
    first, header_size, count = struct.unpack_from("<Q10xHH", code, 40)
    sections = [
        struct.unpack_from("<4xI16xQQI", code, first + header_size * n) for n in range(count)
    ]
    for kind, start, size, linked in sections:
        if kind == _ELF_SYMBOL_TABLE:
            names = sections[linked][1]
            for name, section in struct.iter_unpack("<I2xH16x", code[start : start + size]):
                if not section:
                    yield _string_at(code, names + name)


def _undefined_in_mach_o(code: bytes) -> Iterator[str]:
    (commands,), at = struct.unpack_from("<I", code, 16), 32
    for _ in range(commands):
        command, size = struct.unpack_from("<II", code, at)
        if command == _MACH_O_SYMBOL_TABLE:
            start, count, names = struct.unpack_from("<III", code, at + 8)
            for name, kind in struct.iter_unpack("<IB11x", code[start : start + 16 * count]):
                if kind == _MACH_O_UNDEFINED:
                    yield _string_at(code, names + name).removeprefix("_")
        at += size


def _string_at(code: bytes, start: int) -> str:
    return code[start : code.index(0, start)].decode()
