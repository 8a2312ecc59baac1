import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def distribution(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_every_imported_library_is_declared():
    """Even one that is imported in a function, or that comes along with another for now."""
    extras = [needs for name, needs in PROJECT["optional-dependencies"].items() if name != "dev"]
    declared = {distribution(r) for needs in [PROJECT["dependencies"], *extras] for r in needs}
    files = [*ROOT.glob("plagdet/**/*.py"), *ROOT.glob("ui/*.py")]
    libraries = {module.split(".")[0] for file in files for module in imports(file)}
    libraries -= {"plagdet", "gensim", *sys.stdlib_module_names}
    providers = packages_distributions()
    undeclared = [
        library
        for library in libraries
        if declared.isdisjoint(map(distribution, providers.get(library, [library])))
    ]
    assert "numpy" in libraries and undeclared == []


def test_every_library_has_a_lower_bound_and_those_before_their_first_version_an_upper_one():
    for requirement in PROJECT["dependencies"]:
        assert ">=" in requirement and (">=0." not in requirement or ",<0." in requirement)
