"""Which hand-in counts for each team in the list given to --teams."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from svmlib.course import CourseError
from svmlib.course.intake.ledger import Ledger, Person, Submitter
from svmlib.course.intake.platforms import CANVAS
from svmlib.course.intake.roster import Roster, join, name_words

Members = dict[str, Person | None]  # student id -> their row of the platform's gradebook


@dataclass(frozen=True)
class Team:
    members: Members
    hand_ins: list[str]  # Oldest first. Unless there is a doubt, the last counts.
    doubt: str


def upload_name(name: str) -> str:
    """A student's or a team's name as Canvas writes it into the name of a file."""
    return "".join(name_words(name))


def team_by_member(ledger: Ledger, roster: Roster) -> dict[str, str]:
    """Each listed student's id in the gradebook, or else as listed -> their team."""
    members = ((id, team) for team, ids in ledger.teams.items() for id in ids)
    return {row.id if (row := roster.find(id)) else id: team for id, team in members}


def refuse_moves(ledger: Ledger, teams: dict[str, list[str]], hand_ins: Collection[str]) -> None:
    """A new list shows the teams of today, which need not be those that did the work."""
    before, after = (
        {
            id: team.hand_ins[-1]
            for team in listed_teams(each, hand_ins)
            if team.hand_ins and not team.doubt
            for id in team.members
        }
        for each in (ledger, replace(ledger, teams=teams))
    )
    if moved := sorted(id for id in before if after.get(id, before[id]) != before[id]):
        raise CourseError(
            f"This list of teams gives {', '.join(moved)} another team's hand-in than the last one "
            "did. If they moved after handing in, put their earlier team back in this file. If "
            "the last one was wrong, add --replace."
        )


def listed_teams(ledger: Ledger, hand_ins: Collection[str]) -> Iterator[Team]:
    """Each team. Canvas files its work under the team's name and one member's id.

    The list shows the teams as they are now, so it must agree with the names on the uploads.
    """
    if not ledger.teams:
        return
    roster, rows = Roster(ledger.roster), join(ledger, ledger.roster, hand_ins)
    members: dict[str, Members] = {
        team: {row.student_id if (row := roster.find(id)) else id: row for id in ids}
        for team, ids in ledger.teams.items()
    }
    team_of = {id: team for team in members for id in members[team]}
    by_name = {upload_name(team): team for team in members}
    submitters = {name: ledger.students.get(name, Submitter()) for name in hand_ins}
    theirs: dict[str, list[str]] = {team: [] for team in members}
    doubts: dict[str, str] = {}
    for hand_in, submitter in sorted(submitters.items(), key=lambda one: (one[1].serial, one[0])):
        uploaders = submitter.ids.get(CANVAS.name, [])
        ids = uploaders or [row.student_id for row in rows.get(hand_in, [])] or [hand_in]
        teams = {team_of.get(id, "") for id in ids}
        name = upload_name(submitter.name)
        if uploaders and name and name in by_name and name not in map(upload_name, teams):
            teams.add(by_name[name])
        for team in teams - {""}:
            theirs[team].append(hand_in)
            if uploaders and len(teams) > 1:
                named = by_name.get(name, team)
                strays = " and ".join(id for id in ids if team_of.get(id) != named)
                doubts[team] = (
                    f"{strays} handed in for {named}, but is not in it: list the teams as they "
                    "were then, in the file given to --teams"
                )
    for team, names in theirs.items():
        labels = [upload_name(submitters[name].name) for name in names]
        is_ordered = all(submitters[name].serial for name in names)
        is_one_team = len({*labels}) == 1 or labels[-1:] == [upload_name(team)]
        if len(names) > 1 and not (is_ordered and is_one_team):
            doubts.setdefault(
                team,
                f"{' and '.join(sorted(names))} each handed in for {team}: leave only the one "
                "that counts in that team, and give the file to --teams again",
            )
        yield Team(members[team], names, doubts.get(team, ""))
