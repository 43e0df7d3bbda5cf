import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = "assistant", "classifiers", "knowledge", "templates", "training"


def test_the_wheel_holds_every_file_of_the_product_and_no_other(tmp_path):
    source = tmp_path / "source"
    for folder in *PACKAGES, "requirements", "deploy", "tests":
        shutil.copytree(ROOT / folder, source / folder)
    for file in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / file, source)
    needed = {
        file.relative_to(source).as_posix()
        for package in PACKAGES
        for file in (source / package).rglob("*")
        if file.is_file() and file.suffix not in (".po", ".pyc")
    }
    build = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=source, check=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == needed
    assert {".css", ".csv", ".html", ".js", ".mo", ".yaml"} <= {Path(n).suffix for n in needed}
