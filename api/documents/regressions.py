"""A regression replay, as JSON and as JUnit XML."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from rerule.api import phrases
from rerule.api.documents import runs
from rerule.api.documents.encoding import Document
from rerule.api.service.regressing import Changed, Regressed, by_rule

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def regression(results: Sequence[Regressed]) -> Document:
    return {
        "fights": len(results),
        "changed": [
            {"fight": each.name, "differences": [_difference(found) for found in each.changed]}
            for each in results
            if each.changed
        ],
        "rules": [
            {"rule": each.rule, "fights": each.fights, "exchanges": each.exchanges}
            | {"example": {"fight": each.smallest.name, **_difference(each.example)}}
            for each in by_rule(results)
        ],
        "errors": [{"fight": each.name, "error": each.error} for each in results if each.error],
    }


def _difference(of: Changed) -> Document:
    drift = of.drift
    sides = {"stored": drift.stored, "today": drift.today}
    told = {name: ruling and runs.ruling(ruling) for name, ruling in sides.items()}
    return {"rule": drift.ruling.rule, "step": drift.ruling.step, "line": of.line, **told}


def junit(results: Sequence[Regressed]) -> bytes:
    """A test case for each fight."""
    failures, errors = sum(bool(e.changed) for e in results), sum(bool(e.error) for e in results)
    counts = {"tests": str(len(results)), "failures": str(failures), "errors": str(errors)}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="rerule regress")
    for each in results:
        case = ElementTree.SubElement(suite, "testcase", classname="rerule", name=_legal(each.name))
        if each.error:
            ElementTree.SubElement(case, "error", message=_legal(each.error))
        elif each.changed:
            rules = ", ".join(dict.fromkeys(found.drift.ruling.rule for found in each.changed))
            lines = (
                line
                for found in each.changed
                for line in (
                    f"step {found.drift.ruling.step}: {found.text}",
                    *(
                        f"  {side}: {text}"
                        for side, text in phrases.sides(found.drift, each.release)
                    ),
                )
            )
            ElementTree.SubElement(case, "failure", message=_legal(rules)).text = _legal(
                "\n".join(lines)
            )
    made: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return made


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
