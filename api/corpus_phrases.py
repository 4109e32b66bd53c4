"""What the command line and the pytest plugin both say of a corpus."""

from rerule.replays.coverage import Reach


def reach(of: Reach) -> list[str]:
    """A heading, and a line for each kind of thing that is not reached."""
    counts = f"{of.rules - len(of.unreached_rules)} of {of.rules} rules"
    if of.options:
        counts += f" and {of.options - len(of.unreached_options)} of {of.options} options"
    lacks = {"never cited": of.unreached_rules, "never change a result": of.unreached_options}
    listed = (f"{how}: {', '.join(names)}" for how, names in lacks.items() if names)
    return [f"{of.game}: {counts} reached", *listed]
