"""Build the course as a static site.

It holds only what `publish` gives out. In a published repository it shows what that holds. In an
instructor's course it shows the lessons, and only the assignments that you name.
"""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from svmlib.course import CourseError

EXTRA = ("furo", "myst_parser", "nbclient", "sphinx", "ziamath")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a new folder, or that of an earlier build"
    )
    parser.add_argument(
        "--assignments",
        nargs="*",
        metavar="NAME",
        help="those to include, such as ps1 ps2; no names for none (default at first: none)",
    )
    parser.add_argument(
        "--repo", metavar="URL", help="the published repository, for the Colab and Binder buttons"
    )
    parser.add_argument("--force", action="store_true", help="replace files edited in DIR")


def run(args: Namespace) -> int:
    if missing := [name for name in EXTRA if not find_spec(name)]:
        raise CourseError(
            f"The site needs {', '.join(missing)}. In the course's folder, run: "
            'pip install ".[site]"'
        )
    from svmlib.course.course import Course
    from svmlib.course.delivery import links, publication, repository
    from svmlib.course.delivery.site.pages import site_files

    here, folder = Path.cwd(), args.folder.expanduser().resolve()
    published = next((p for p in (here, *here.parents) if (p / publication.RECORD).exists()), None)
    chosen = publication.last_publication(folder, "site")
    if args.repo is not None:
        chosen.repo = links.repository_address(args.repo)
    if published:
        if args.assignments is not None or args.repo is not None:
            raise CourseError("Here, `svmcourse publish` has set --assignments and --repo.")
        publication.check_folders(folder, published)
        chosen.repo = publication.last_publication(published).repo
        files = publication.published_files(published)
    else:
        course = Course.find()
        publication.check_folders(folder, course.root)
        given = chosen.choose(course, args.assignments, at_first=[])
        files = repository.student_repository(course, given, chosen.repo, None)
    site = site_files(files, chosen.repo)
    publication.write(folder, site, chosen, [], args.force, "site")

    shown = sorted({name.split("/")[1] for name in site if name.startswith("release/")})
    print(f"Built the site: {folder / 'index.html'} ({sum(map(len, site.values())) / 1e6:.0f} MB)")
    advice = "" if published else ". Name those that students may see with --assignments."
    print(f"Assignments: {', '.join(shown) or f'none{advice}'}")
    if not chosen.repo:
        print("For Colab and Binder buttons, publish with --repo URL and build again.")
    return 0
