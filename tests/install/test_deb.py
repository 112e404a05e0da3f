import re

import pytest
from as_a_user import BUILD, VERSION, expect_main_jobs_done, expect_package_plans_alone, run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Has the two packages, and in root/ their files. Installing them would change the machine."""
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    for package in folder.glob("*.deb"):
        run("dpkg-deb", "--extract", package, folder / "root")
    return folder


def field(folder, package, name):
    (file,) = folder.glob(f"{package}_{VERSION}_*.deb")
    return run("dpkg-deb", "--field", file, name).strip()


def test_the_command_does_the_main_jobs(folder, tmp_path):
    prefix = folder / "root/usr"
    expect_main_jobs_done(prefix / "bin/wayfield", prefix / "share/doc/wayfield/examples", tmp_path / "work")


def test_a_project_builds_on_the_library(folder, tmp_path):
    expect_package_plans_alone(folder / "root/usr", tmp_path)


@pytest.mark.parametrize("package", ["wayfield", "libwayfield-dev"])
def test_each_has_the_version_and_the_licence(folder, package):
    assert field(folder, package, "Version") == VERSION
    assert "Apache License" in (folder / "root/usr/share/doc" / package / "copyright").read_text()


def test_the_dependencies_hold_what_the_command_links_and_what_it_loads(folder):
    packages = {words.split()[0] for words in field(folder, "wayfield", "Depends").split(",")}
    program = (folder / "root/usr/bin/wayfield").read_bytes()
    cyclone, gdal = sorted(set(re.findall(rb"lib(?:gdal|ddsc)\.so[.\w]+", program)))
    for library in ("libhwy.so.1", "libgeos_c.so.1", gdal.decode(), cyclone.decode()):
        assert run("dpkg-query", "--search", f"*/{library}").split(":")[0] in packages


def test_apt_can_meet_the_dependencies(folder):
    steps = run("apt-get", "install", "--simulate", "--reinstall", *folder.glob("*.deb"))
    assert "Inst wayfield " in steps
    assert "Inst libwayfield-dev " in steps
