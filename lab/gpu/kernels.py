"""Compiles the kernels and calls them: on the GPU if there is one, and otherwise, slowly, on the CPU."""

import ctypes
import functools
import hashlib
import subprocess
from pathlib import Path

import torch

ROOT = Path(__file__).parents[2]
SOURCES = Path(__file__).parent / "kernels"
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Launch(ctypes.Structure):
    _fields_ = (("stream", ctypes.c_void_p), ("threads", ctypes.c_int))


def build(gpu_generation: int | None) -> Path:
    """The library for a GPU with this compute capability, such as 90, or for the CPU."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(SOURCES.iterdir()))).hexdigest()
    target = ROOT / "target/gpu" / f"kernels-{gpu_generation or 'cpu'}-{digest[:16]}.so"
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        nvcc = ["nvcc", f"-arch=sm_{gpu_generation}", "--extended-lambda", "--use_fast_math", "-Xcompiler", "-fPIC"]
        compiler = nvcc if gpu_generation else ["c++", "-x", "c++", "-march=native", "-fPIC"]
        subprocess.run([*compiler, "-std=c++17", "-O3", "-shared", SOURCES / "kernels.cu", "-o", target], check=True)
    return target


@functools.cache
def library() -> ctypes.CDLL:
    major, minor = torch.cuda.get_device_capability() if DEVICE.type == "cuda" else (0, 0)
    return ctypes.CDLL(str(build(10 * major + minor or None)))


def launch(name: str, threads: int, *arguments: torch.Tensor | int | float) -> None:
    def convert(argument: torch.Tensor | int | float) -> object:
        if isinstance(argument, torch.Tensor):
            assert argument.is_contiguous() and argument.device.type == DEVICE.type, name
            return ctypes.c_void_p(argument.data_ptr())
        return ctypes.c_int(argument) if isinstance(argument, int) else ctypes.c_float(argument)

    stream = torch.cuda.current_stream().cuda_stream if DEVICE.type == "cuda" else None
    if error := library()[name](Launch(stream, threads), *map(convert, arguments)):
        raise RuntimeError(f"the kernel {name} failed with CUDA error {error}")


def zeros(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.zeros(shape, dtype=dtype, device=DEVICE)
