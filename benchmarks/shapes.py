"""Input of any size, growing in one dimension. Each function gives files by name, the first of
which is the one to read."""

from collections.abc import Callable
from pathlib import Path

from benchmarks.fuzz.export import chained, unchained

Files = dict[str, str | bytes]

CAST = """\
rules zelda/standard
join Link side=heroes hearts=900000 guts=2 shields=1
item Link shield type=shield hand=off
join Archer side=monsters agility=2 ranged=2
item Archer bow type=bow hand=both
"""
SHOT = "Archer attack Link with=bow [6 4 2 1]"
HOUSE = 'name = "Club"\nextends = "{}"\n'


def save(files: Files, folder: Path) -> Path:
    for name, data in files.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / next(iter(files))


def each(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(number) + "\n" for number in range(count))


def fight(text: str) -> Files:
    return {"a.fight": CAST + text}


def lines(count: int) -> Files:
    return fight(f"round\nturn Archer\n{SHOT}\nLink block [5 5 3]\n" * (count // 4))


def labels(count: int) -> Files:
    return fight(each(count, lambda n: f"note x id=label{n}"))


def combatants(count: int) -> Files:
    return {"a.fight": "rules zelda\n" + each(count, lambda n: f"join Keese{n} side=bats")}


def items(count: int) -> Files:
    carried = each(count, lambda n: f"item Ana axe{n} type=melee")
    blows = each(count, lambda n: f"Ana attack Ana with=axe{n} [5] damage=[1]")
    return {"a.fight": "rules uesrpg\njoin Ana side=x\n" + carried + blows}


def counters(count: int) -> Files:
    return fight(each(count, lambda n: f"set Link x.c{n}=1"))


def voids(count: int) -> Files:
    struck = each(count // 2, lambda n: f"void shot{n} reason=x")
    return fight(each(count // 2, lambda n: f"{SHOT} id=shot{n}") + struck)


def amends(count: int) -> Files:
    return fight(f"{SHOT} id=shot\nround\n" + "amend shot [1 1 1 1] reason=x\n" * count)


def counters_amended(count: int) -> Files:
    return fight(each(count, lambda n: f"amend 2 x.c{n}=1 reason=x"))


def bad_lines(count: int) -> Files:
    """Among twenty times as many labels, and as many combatants."""
    joins = each(count - 2, lambda n: f"join Keese{n} side=bats")
    wrong = each(count // 2, lambda n: f"void lable{n} reason=x\nturn Kese{n}")
    return fight(joins + each(20 * count, lambda n: f"note x id=label{n}") + wrong)


def includes(count: int) -> Files:
    parts = {f"{n}.fight": f"join K{n} side=x\n" + "# unread\n" * 500 for n in range(count)}
    return fight(each(count, lambda n: f"include {n}.fight")) | parts


def include_depth(count: int) -> Files:
    parts = {f"{n}.fight": f"include {n + 1}.fight" for n in range(1, count)}
    return fight("include 1.fight") | parts | {f"{count}.fight": "join Ana side=x"}


def expects(count: int) -> Files:
    checks = "round\nexpect Archer status=up\nexpect Archer status=up under=club.toml\n"
    return fight(checks * (count // 2)) | {"club.toml": HOUSE.format("zelda/alternate")}


def versions(count: int) -> Files:
    return fight(each(count, lambda n: f"expect Link status=up under=+actions:{n + 1}"))


def declarations(count: int) -> Files:
    return fight(f"{SHOT}\n" + "Link block [5 5 3]\n" * (count - 1))


def rolls(count: int) -> Files:
    return fight(f"{SHOT}\n" + "Archer roll [1]\n" * count)


def reaction_depth(count: int) -> Files:
    return fight("Archer rest\n" + each(count, lambda n: f"{('Link', 'Archer')[n % 2]} respond x"))


def options(count: int) -> Files:
    """None of them is known, as no game has so many."""
    tables = each(count, lambda n: f'[options.o{n}]\nvalue = 1\nreason = "x"')
    return {"club.toml": HOUSE.format("zelda") + tables}


def extension_depth(count: int) -> Files:
    files: Files = {f"{n}.toml": HOUSE.format(f"{n + 1}.toml") for n in range(1, count)}
    return files | {f"{count}.toml": HOUSE.format("zelda")}


def events(files: Files) -> bytes:
    return unchained(str(files["a.fight"]))


def export(files: Files, more: bytes = b"") -> Files:
    return {"a.jsonl": chained(events(files) + more)}
