"""For oracles that run a printed listing."""

import ast

from tests.exams.shown import numbers_in


def run_by_line(code, names):
    """Run each top-level statement in `names`, and then yield its line number and its text."""
    for statement in ast.parse(code).body:
        exec(compile(ast.Module([statement], []), "listing", "exec"), names)
        yield statement.lineno, ast.get_source_segment(code, statement)


def line_with(code, fragment):
    (number,) = (n for n, line in enumerate(code.splitlines(), 1) if fragment in line)
    return number


def the_faulty_line(faulty):
    """The oracle's answer to a find-the-line question. Exactly one line may be at fault."""
    (line,) = faulty
    return [lambda option: numbers_in(option.text) == [line], None]
