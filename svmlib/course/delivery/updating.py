"""Bringing the instructor's update into a student's copy of a published repository.

nbgitpuller does the merge. It would mix two versions of a notebook line by line, which can break
its JSON. So git is told to keep the student's file whole, and the cells are updated beforehand.
"""

import os
import shutil
import subprocess
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from unittest.mock import patch

from svmlib.course import CourseError
from svmlib.course.delivery import corrections
from svmlib.course.delivery.publication import RECORD, last_publication
from svmlib.course.files import write_whole

NEWS = "WHATS-NEW.md"
PUBLISHER = ".svmcourse-publisher"
# What `publish` adds for this. .gitignore keeps PUBLISHER out of every clone and zip.
FILES = {
    ".gitattributes": b"# A file that both sides changed is never merged line by line.\n* -merge\n",
    PUBLISHER: b"`svmcourse publish` writes this folder, so `svmcourse start` never updates it.\n",
}
REPLY_SECONDS, FETCH_SECONDS = 4, 120
FOLLOWED = "svmcourse-update"  # As origin/NAME: the commit that nbgitpuller is to merge.

_SETTINGS = {
    "user.name": "svmcourse",
    "user.email": "svmcourse@localhost",
    "commit.gpgSign": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "diff.renames": "false",
    "merge.renames": "false",
    "merge.ff": "true",
}
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GIT_MERGE_AUTOEDIT": "no",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "rebase-merge", "rebase-apply", "index.lock")


def is_students_copy(course: Path) -> bool:
    """Whether a folder is a clone or zip of a published repository, and not the instructor's."""
    is_published = (course / RECORD).exists() and (course / ".gitattributes").exists()
    return is_published and not (course / PUBLISHER).exists()


def update(course: Path) -> tuple[bool, list[str] | None]:
    """Whether the network may be there, and what to tell the student if an update was taken."""
    first = int(os.environ.get("GIT_CONFIG_COUNT", 0))
    settings = {"GIT_CONFIG_COUNT": str(first + len(_SETTINGS))}
    for index, (key, value) in enumerate(_SETTINGS.items(), first):
        settings |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
    try:
        with patch.dict(os.environ, settings | _NO_PROMPTS):  # nbgitpuller takes no environment.
            news = WorkingCopy(course).update()
    except ConnectionError:
        print("No update: the course's repository cannot be reached.", flush=True)
        return False, None
    except (CourseError, OSError, subprocess.CalledProcessError) as error:
        print(f"No update: {error}", flush=True)
        return True, None
    if news:
        page = "\n".join(["# What is new in the course", "", *(f"- {line}" for line in news), ""])
        write_whole(course / NEWS, page.encode())
    if news is not None:
        print("The course is updated.", *map(corrections.plain, news), sep="\n  ", flush=True)
    return True, news


class WorkingCopy:
    """A student's folder, and the repository that it came from."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def update(self) -> list[str] | None:
        if not shutil.which("git"):
            raise CourseError("install git to get new lessons and corrections.")
        if not (self.root / ".git").exists():
            self._make_clone()
        git_folder = self.root / self._ask("rev-parse", "--git-dir")
        upstream = self._ask("rev-parse", "--symbolic-full-name", "@{upstream}")
        if any((git_folder / name).exists() for name in _UNFINISHED) or not upstream:
            raise CourseError(
                "git has unfinished work, or this branch follows none. See git status."
            )
        self._contact(REPLY_SECONDS, "ls-remote", "origin", "HEAD")
        self._contact(FETCH_SECONDS, "fetch", "origin")
        new = self._ask("rev-parse", upstream)
        if self._ask("merge-base", "HEAD", new) == new:
            return None
        # The fork point is what the student last got, even if its history was rewritten since.
        old = self._ask("merge-base", "--fork-point", upstream) or self._ask(
            "merge-base", "HEAD", new
        )
        if not old:
            raise CourseError("this folder shares no history with the repository. Clone it afresh.")
        if self._ask("merge-base", old, new) != old:
            new = self._ask("commit-tree", f"{new}^{{tree}}", "-p", old, "-p", new, "-m", "Update")
        names = filter(None, self._ask("diff", "--name-only", "-z", old, new).split("\0"))
        news = [line for name in names for line in self._prepare(name, old, new)]
        self._merge(new)
        return news

    def _make_clone(self) -> None:
        """Make an unpacked zip a clone, at the commit that it was made from. No file changes."""
        if not (repo := last_publication(self.root).repo):
            raise CourseError("this folder is not a clone, and was published without an address.")
        self._contact(REPLY_SECONDS, "ls-remote", repo, "HEAD")
        scratch = self.root / ".svmcourse-clone"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            self._contact(FETCH_SECONDS, "clone", "--no-checkout", repo, str(scratch))
            clone = WorkingCopy(scratch)
            record = clone._ask("hash-object", f"--path={RECORD}", str(self.root / RECORD))
            commits = clone._ask("log", "--format=%H", f"--find-object={record}").split()
            if not commits:
                raise CourseError(f"this folder is no version of {repo}. Clone that afresh.")
            clone._ask("reset", "--mixed", commits[-1])
            (scratch / ".git").rename(self.root / ".git")
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _prepare(self, name: str, old: str, new: str) -> Iterator[str]:
        """Bring a file up to date if the student changed it too, and say what is worth knowing."""
        path = self.root / name
        was, now = (self._git("cat-file", "--filters", f"{at}:{name}") for at in (old, new))
        own = path.read_bytes() if path.is_file() else None
        if now is None or own == now:
            return
        is_material = name.startswith(("notebooks/", "release/"))
        if own in (None, was):
            yield from corrections.news(name, was, now) if is_material else ()
        elif was is None or not is_material:  # The library has to match the notebooks.
            spare = self._put_beside(path, "yours", own)
            path.unlink() if was is None else write_whole(path, now)
            yield from corrections.news(name, was, now) if is_material else ()
            yield f"{corrections.link(name)} is your instructor's now. Yours is {spare}."
        else:
            merged, is_whole = corrections.merged(was, now, own)
            write_whole(path, merged)
            yield from corrections.news(name, was, now)
            if not is_whole:
                spare = self._put_beside(path, "corrected", now)
                yield (
                    f"**To do:** some of the update to {corrections.link(name)} would replace "
                    f"your work. Compare with the new version, {spare}, and go on in your own file."
                )

    def _put_beside(self, path: Path, label: str, content: bytes) -> str:
        """Write a file beside another, replacing none, and return a link to it."""
        spares = (path.with_stem(f"{path.stem}-{label}{n if n > 1 else ''}") for n in count(1))
        spare = next(each for each in spares if not each.exists() or each.read_bytes() == content)
        write_whole(spare, content)
        return corrections.link(spare.relative_to(self.root).as_posix())

    def _merge(self, commit: str) -> None:
        from nbgitpuller import GitPuller

        class Fetched(GitPuller):
            """Asks the network nothing, since nbgitpuller would wait for it without limit."""

            def branch_exists(self, branch: str) -> None:
                pass

            def update_remotes(self) -> Iterator[str]:
                yield from ()

        self._git("update-ref", f"refs/remotes/origin/{FOLLOWED}", commit)
        said: list[str] = []
        try:
            said.extend(Fetched("origin", str(self.root), branch=FOLLOWED).pull())
        except subprocess.CalledProcessError as error:
            self._git("merge", "--abort")
            raise CourseError(f"git could not merge it.\n{''.join(said[-8:])}") from error
        finally:
            self._git("update-ref", "-d", f"refs/remotes/origin/{FOLLOWED}")

    def _contact(self, seconds: float, *arguments: str) -> None:
        """Run a git command that uses the network. With no terminal, ssh cannot ask for a key."""
        quiet = subprocess.DEVNULL
        try:
            subprocess.run(
                ["git", *arguments],
                cwd=self.root,
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,
                timeout=seconds,
                check=True,
            )
        except subprocess.SubprocessError as error:
            raise ConnectionError from error

    def _git(self, *arguments: str) -> bytes | None:
        """What git prints, or None if it fails."""
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True)
        return None if done.returncode else done.stdout

    def _ask(self, *arguments: str) -> str:
        return os.fsdecode(self._git(*arguments) or b"").strip()
