"""Write a repository for students, without solutions.

It holds the lessons, the chosen assignments and svmlib, and runs on its own and on Binder.
Publish to the same folder again to update it. The folder remembers your options.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from svmlib.course import CourseError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a new folder, or one published to before"
    )
    parser.add_argument(
        "--assignments",
        nargs="*",
        metavar="NAME",
        help="those to include, such as ps1 ps2; no names for none (default at first: all)",
    )
    parser.add_argument(
        "--repo", metavar="URL", help="its public address, for Colab, Binder and the course site"
    )
    parser.add_argument("--hub", metavar="URL", help="the JupyterHub that nbgitpuller opens")
    parser.add_argument("--force", action="store_true", help="replace files edited in DIR")


def run(args: Namespace) -> int:
    from svmlib.course.course import Course
    from svmlib.course.delivery import links, publication, repository, site
    from svmlib.course.delivery.dropping import Dropped

    course, folder = Course.find(), args.folder.expanduser().resolve()
    publication.check_folders(folder, course.root)
    chosen = publication.last_publication(folder)
    if args.repo is not None:
        chosen.repo = links.repository_address(args.repo)
    if args.hub is not None:
        chosen.hub = links.hub_address(args.hub)
    if chosen.hub and not chosen.repo:
        raise CourseError("--hub needs --repo: nbgitpuller pulls from that address.")
    dropped, known = Dropped.from_course(course), set(course.assignments())
    given = chosen.choose(course, args.assignments, at_first=sorted(known))
    files = repository.student_repository(course, given, chosen.repo, chosen.hub)
    if address := chosen.repo and links.site_address(chosen.repo):
        files[site.WORKFLOW_PATH] = site.WORKFLOW.read_bytes()
    publication.write(folder, files, chosen, sorted(known - set(given)), args.force)

    print(f"Published the lessons to {folder}")
    print(f"Assignments: {', '.join(given) or 'none'}")
    for line in dropped.report(files):
        print(line)
    if held_back := sorted(known - set(given) - dropped.assignments):
        print(f"Held back: {', '.join(held_back)}")
    if not chosen.repo:
        print("For Colab and Binder links and a course site, publish again with --repo URL.")
    if address:
        print(f"Site: {address} once Settings > Pages > Source is GitHub Actions.")
    start = "" if (folder / ".git").exists() else "run `git init`, "
    print(f"Next, in that folder: {start}commit everything and push it.")
    return 0
