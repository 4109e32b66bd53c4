"""Coverage-guided fuzzing of the readers. It needs `pip install atheris`.

    python -m benchmarks.fuzz TARGET [SECONDS]

A target is a module here with `seeds()`, inputs to start from, `WORDS`, pieces worth splicing in,
and `check(data)`, which raises on any fault. `BadInput` is no fault. It may also have
`reshaped(data, random)`, a change that knows the format, or None where it has none to make. Targets
do not import atheris, so the tests can run the same checks.
"""
