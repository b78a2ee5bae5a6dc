"""A real JupyterHub on loopback, with Unix accounts that last as long as it does."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.browser.lab import Lab, answers
from tests.delivery.course import ROOT, run

IN_A_KERNEL = """async code => {
    window.shell ??= await window.jupyterapp.serviceManager.kernels.startNew();
    const request = window.shell.requestExecute({code});
    let output = "";
    request.onIOPub = ({content}) => output += content.text ?? content.evalue ?? "";
    await request.done;
    return output;
}"""


@dataclass
class Account:
    name: str
    password: str
    home: Path


@dataclass
class Hub:
    url: str
    exchange: Path
    instructor: Account
    students: list[Account]


class Visit(Lab):
    """Somebody logged in to the hub."""

    def __init__(self, browser, hub, account):
        super().__init__(browser, account.home, f"{hub.url}/user/{account.name}", token="")
        self.name = account.name
        self.page.goto(hub.url)
        self.page.get_by_label("Username").fill(account.name)
        self.page.get_by_label("Password").fill(account.password)
        self.page.get_by_role("button", name="Sign in").click()
        self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")

    def shell(self, command):
        """What a command prints when run in their JupyterLab. Its exit code comes last."""
        code = f"import subprocess; print(*subprocess.getstatusoutput({command!r})[::-1])"
        return self.page.evaluate(IN_A_KERNEL, code).strip()

    def do(self, command):
        output = self.shell(command)
        assert output.split()[-1] == "0", output
        return output


def free_ports(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def stop(process):
    """End the hub and whatever it started, at once: a tidy shutdown takes many seconds."""
    started = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
    process.kill()
    for child in started:
        with suppress(psutil.NoSuchProcess):
            child.kill()
    process.wait()


@contextmanager
def running_hub(programs, course, scratch):
    """Follow docs/hosting.md, with every folder below `scratch`."""
    group = f"svm{secrets.token_hex(3)}"
    with ExitStack() as undo:
        run("groupadd", group)
        undo.callback(run, "groupdel", group)

        def account(role, *options):
            name, password = f"{group}{role}", secrets.token_hex(16)
            run("useradd", "--create-home", "--home-dir", scratch / role, *options, name)
            undo.callback(run, "userdel", "--force", name)
            run("chpasswd", input=f"{name}:{password}")
            (scratch / role).chmod(0o755)
            return Account(name, password, scratch / role)

        instructor = account("teacher")
        students = [account(role, "--groups", group) for role in "ab"]
        shutil.copytree(course, instructor.home / "svm-course")
        run("chown", "--recursive", f"{instructor.name}:", instructor.home)
        shutil.copytree(ROOT / "hub", scratch / "hub")
        (scratch / "state").mkdir(mode=0o700)

        public, inner, proxy = (f"http://127.0.0.1:{port}" for port in free_ports(3))
        hub = Hub(public, scratch / "exchange", instructor, students)
        settings = {
            "SVM_INSTRUCTOR": instructor.name,
            "SVM_STUDENT_GROUP": group,
            "SVM_EXCHANGE": str(hub.exchange),
        }
        command = [
            programs / "jupyterhub",
            f"--config={scratch / 'hub/jupyterhub_config.py'}",
            f"--JupyterHub.bind_url={public}",
            f"--JupyterHub.hub_bind_url={inner}",
            f"--ConfigurableHTTPProxy.api_url={proxy}",
            "--Spawner.args=--LabApp.expose_app_in_browser=True",
        ]
        process = subprocess.Popen(command, cwd=scratch / "state", env=os.environ | settings)
        undo.callback(stop, process)
        deadline = time.monotonic() + 120
        while not answers(f"{public}/hub/api"):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield hub
