"""Links that open a students' repository on Colab, Binder or a hub, and its site."""

import re
from urllib.parse import quote, urlencode, urlsplit

from svmlib.course import CourseError

BINDER = "https://mybinder.org/v2"
COLAB = "https://colab.research.google.com"


def _address(url: str, option: str, example: str) -> str:
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%+-]+)*/?", url):
        raise CourseError(f"{option} needs a public address with no password in it, like {example}")
    return url.rstrip("/")


def repository_address(url: str) -> str:
    """A repository's public address, from that of its page or of its clone."""
    url = re.sub(r"^(?:ssh://)?git@([\w.-]+)[:/]", r"https://\1/", url.strip())
    url = re.sub(r"^(?:https?://)?(?:www\.)?(git(?:hub|lab)\.com/)", r"https://\1", url)
    example = "https://github.com/OWNER/REPOSITORY"
    url = _address(url, "--repo", example).removesuffix(".git")
    _, host, path, *_ = urlsplit(url)
    if not path or (host == "github.com" and path.count("/") != 2) or "/-/" in path:
        raise CourseError(f"--repo needs the address of the repository itself, like {example}")
    return url


def hub_address(url: str) -> str:
    """A hub's address, from that of its front page or its login page."""
    url = _address(url.strip(), "--hub", "https://hub.example.edu")
    return re.sub(r"(?<!/)/hub(/login|/home)?$", "", url)


def colab_link(repo: str, notebook: str) -> str | None:
    """A link that opens a notebook on Colab, or None: Colab reads only github.com."""
    _, host, path, *_ = urlsplit(repo)
    return f"{COLAB}/github{path}/blob/main/{quote(notebook)}" if host == "github.com" else None


def site_address(repo: str) -> str | None:
    """The repository's address on GitHub Pages, or None if it is not on github.com."""
    _, host, path, *_ = urlsplit(repo)
    if host != "github.com":
        return None
    _, owner, name = path.split("/")
    domain = f"{owner.lower()}.github.io"
    return f"https://{domain}/" if name.lower() == domain else f"https://{domain}/{name}/"


def _binder(repo: str, urlpath: str) -> str:
    _, host, path, *_ = urlsplit(repo)
    spec = {
        "github.com": f"gh{path}",
        "gitlab.com": f"gl/{quote(path[1:], safe='')}",
    }.get(host, f"git/{quote(repo, safe='')}")
    return f"{BINDER}/{spec}/HEAD?urlpath={quote(urlpath)}"


def binder_link(repo: str, notebook: str) -> str:
    return _binder(repo, f"lab/tree/{notebook}")


def nbgitpuller_link(repo: str, notebook: str, hub: str | None) -> str:
    """A link that merges the repository into a student's copy, on a hub or else on Binder."""
    folder = repo.rpartition("/")[2]
    pull = "git-pull?" + urlencode({"repo": repo, "urlpath": f"lab/tree/{folder}/{notebook}"})
    return f"{hub}/hub/user-redirect/{pull}" if hub else _binder(repo, pull)
