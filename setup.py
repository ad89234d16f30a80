"""Builds the Python package's extension with CMake. The C++ build does not use this file."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-DLANGSPAN_PYTHON=ON",
                        "-DBUILD_TESTING=OFF", f"-DPython3_EXECUTABLE={sys.executable}",
                        *os.environ.get("CMAKE_ARGS", "").split()], check=True)
        subprocess.run(["cmake", "--build", folder, "--target", "langspan_python",
                        "--parallel", jobs], check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(folder / "python" / "langspan" / target.name), str(target))


setup(version=re.findall(r"langspan VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
      packages=["langspan"],
      package_dir={"": "python"},
      package_data={"langspan": ["py.typed", "*.pyi"]},
      ext_modules=[Extension("langspan._core", sources=[])],
      cmdclass={"build_ext": BuildWithCMake},
      options={"build": {"build_base": "build-pip"}})
