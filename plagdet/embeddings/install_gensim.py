"""Install gensim, whose own release does not compile on Python 3.14. It needs a C++ compiler.

    python -m plagdet.embeddings.install_gensim

The release holds C that an old Cython wrote. Without those files, its build writes them afresh.
"""

import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from plagdet.errors import PlagdetError

_RELEASE = "4.4.0"  # the changes below are for this one
# One extension, for edit distances, was released without its Cython source. We do not use it.
_LINES_TO_DROP = {"setup.py": "fastss", "gensim/similarities/__init__.py": "levenshtein"}


def check_gensim(purpose: str) -> Path:
    """The folder of gensim's package, which is not imported for this."""
    if not (found := find_spec("gensim")) or not found.origin:
        raise PlagdetError(f"{purpose} needs gensim. Run: {sys.executable} -m {__name__}")
    return Path(found.origin).parent


def install() -> None:
    with TemporaryDirectory() as folder:
        _pip("download", "--no-deps", "--no-binary=gensim", "-d", folder, f"gensim=={_RELEASE}")
        source = Path(folder, f"gensim-{_RELEASE}")
        with tarfile.open(f"{source}.tar.gz") as release:
            release.extractall(folder)
        for cython in list(source.rglob("*.pyx")):
            for generated in (".c", ".cpp"):
                cython.with_suffix(generated).unlink(missing_ok=True)
        for name, word in _LINES_TO_DROP.items():
            lines = (source / name).read_text("utf-8").splitlines(keepends=True)
            (source / name).write_text("".join(x for x in lines if word not in x), "utf-8")
        _pip("install", str(source))


def _pip(*arguments: str) -> None:
    if subprocess.run([sys.executable, "-m", "pip", *arguments], check=False).returncode:
        sys.exit("gensim could not be installed. It needs a C++ compiler, and a package index.")


if __name__ == "__main__" and not find_spec("gensim"):
    install()
