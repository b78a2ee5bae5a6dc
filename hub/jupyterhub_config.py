"""A JupyterHub for one class, on one Linux machine. docs/hosting.md shows how to set it up."""

import os
import pwd
import sysconfig
from pathlib import Path

from svmlib.course.delivery import lab, materials

c = get_config()  # noqa: F821

INSTRUCTOR = pwd.getpwnam(os.environ.get("SVM_INSTRUCTOR", "instructor"))
STUDENT_GROUP = os.environ.get("SVM_STUDENT_GROUP", "svm-students")
EXCHANGE = Path(os.environ.get("SVM_EXCHANGE", "/srv/svm/exchange"))
RELEASED_EXERCISES = EXCHANGE / "svm/exercises"

HERE = Path(__file__).resolve().parent
PROGRAMS = Path(sysconfig.get_path("scripts"))
SERVER = str(PROGRAMS / "jupyterhub-singleuser")


def make_exchange() -> None:
    """nbgrader wants its root writable by all. Make the course's folder before a student can."""
    for folder in (EXCHANGE / "svm", RELEASED_EXERCISES):
        folder.mkdir(parents=True, exist_ok=True)
        os.chown(folder, INSTRUCTOR.pw_uid, INSTRUCTOR.pw_gid, follow_symlinks=False)
        folder.chmod(0o755)
    EXCHANGE.chmod(0o1777)


def close_assignments() -> None:
    """Students get an assignment, with its examples and hints, only from `release_assignment`."""
    if materials.installed_root() == materials.PACKAGE.parent:
        raise RuntimeError(
            "The hub runs from the course's own folder, where students could read the solutions. "
            f"Install a copy with: {PROGRAMS}/pip install '.[hub]'"
        )
    for folder in materials.installed_root() / "release", materials.PACKAGE / "checks/assignments":
        if folder.exists():
            folder.chmod(0o700)


def close_home(account: pwd.struct_passwd) -> Path:
    """Many systems let everyone read a home folder. These hold answers and solutions."""
    home = Path(account.pw_dir)
    home.chmod(0o700)
    return home


def prepare(spawner) -> None:
    close_assignments()  # Installing again opens them.
    home = close_home(pwd.getpwnam(spawner.user.name))
    if spawner.user.name == INSTRUCTOR.pw_name:
        # Formgrader finds the course in the current folder. It gets a browser tab of its own,
        # because a hub forbids frames, through which a student's page could act as the instructor.
        spawner.cmd = ["env", f"--chdir={home / lab.DEFAULT_FOLDER}", SERVER]
        # Only the instructor's own svmlib has the exercises that are not released yet.
        spawner.environment = spawner.environment | {"PYTHONPATH": str(home / lab.DEFAULT_FOLDER)}
        settings = [HERE / "instructor", HERE / "everyone"]
    else:
        spawner.default_url = lab.first_page(materials.installed_root())
        spawner.environment = spawner.environment | {"SVM_EXERCISES": str(RELEASED_EXERCISES)}
        settings = [HERE / "student", lab.SETTINGS, HERE / "everyone"]
    spawner.environment = spawner.environment | {
        "JUPYTER_CONFIG_PATH": os.pathsep.join(map(str, settings)),
        # Kernels' sockets go here, and a socket's path can be only about 100 characters long.
        "JUPYTER_RUNTIME_DIR": str(home / ".run"),
        "OPENBLAS_NUM_THREADS": "1",  # On shared cores, its threads mostly wait for each other.
        "PATH": f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin",
        "SVM_EXCHANGE": str(EXCHANGE),
    }


make_exchange()
close_assignments()
close_home(INSTRUCTOR)

# Passwords cross this connection, so it stays on this machine, behind your HTTPS proxy.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allowed_users = {INSTRUCTOR.pw_name}
c.Authenticator.allow_existing_users = False
c.LocalAuthenticator.allowed_groups = {STUDENT_GROUP}
c.Spawner.cmd = [SERVER]
c.Spawner.pre_spawn_hook = prepare
# A whole class logs in at the start of a lecture.
c.Spawner.http_timeout = c.Spawner.start_timeout = 180
