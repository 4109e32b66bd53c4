"""An audit's findings, and the GM's interventions."""

from rerule.api import phrases
from rerule.api.cli.screen import Screen
from rerule.api.cli.views.exchanges import INDENT, show_entries
from rerule.domain.values import counted
from rerule.replays.audit.findings import Audit, Finding


def show_audit(screen: Screen, title: str, audit: Audit) -> None:
    count = counted(len(audit.findings), "finding") if audit.findings else "no findings"
    style = "bold red" if audit.findings else "bold green"
    screen.line((title, "bold"), f" ({phrases.way(audit.replay)}): ", (count, style))
    for finding in audit.findings:
        where = phrases.place(finding.step, finding.line).capitalize()
        screen.heading(f"{where}: ", (f"{finding.rule} {finding.basis}", "red"))
        show_entries(screen, [audit.replay.log.entry(finding.step)], audit.replay.log)
        _show_finding(screen, finding)
    if audit.interventions:
        screen.heading("The GM's interventions, which are not findings")
    for each in audit.interventions:
        screen.line((f"{each.kind}: ", "yellow"), each.text, lead=(f"{each.step:>4}  ", "dim"))
    if audit.trusted:
        screen.heading("Results with no faces, which cannot be checked")
    for result in audit.trusted:
        doubt = (
            " That is more than its dice could show." if result.is_impossible else "",
            "bold red",
        )
        screen.line(f"{result.text}.", doubt, lead=(f"{result.step:>4}  ", "dim"))


def _show_finding(screen: Screen, finding: Finding) -> None:
    lines = [
        (f"{finding.text}.", ""),
        (phrases.remedy(finding), ""),
        (f"It favoured {phrases.listed(finding.favoured) or 'no side'}.", ""),
        (phrases.consequence(finding), "bold yellow" if finding.chance else ""),
    ]
    if finding.leftover and finding.leftover.matters is not False:
        lines.append((phrases.leftover(finding.leftover), "yellow"))
    if finding.correct_under:
        lines.append(
            (f"It is correct under {phrases.listed(finding.correct_under, 'or')}.", "green")
        )
    for line in lines:
        screen.line(line, lead=INDENT, hang=2)
