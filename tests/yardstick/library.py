"""`decisions` and `escapes` at once, from one run of the compiler, and `inlens check`.

functions, places   how many functions and heap places were compared
errors              lines that `inlens check` prints about code that compiles
"""

import corpus
import decisions
import escapes


def add_arguments(parser) -> None:
    parser.add_argument("patterns", nargs="*", default=["./..."])


def measure(args) -> corpus.Report:
    packages = corpus.package_files(args.root, args.patterns)

    def remarks(output: str) -> list[tuple[corpus.Place, str]]:
        return list(corpus.remarks(output, args.root, packages))

    def of_inlens(command: str) -> list[tuple[corpus.Place, str]]:
        words = [command, "--format=gc", "--engine=native", *packages]
        return remarks(corpus.run_inlens(args, *words))

    # -m=2 says all that -m does about escapes.
    of_compiler = remarks(corpus.compiler_output(args.root, "-m=2", packages))
    inlining, differences = decisions.compare(of_compiler, of_inlens("inline"))
    escaping, more = escapes.compare(of_compiler, of_inlens("escape"))
    errors = corpus.run_inlens(args, "check", "--engine=native", *packages).splitlines()
    figures = {
        "functions": inlining["functions"],
        "places": escaping["places"],
        "errors": len(errors),
        "differences": len(differences) + len(more),
    }
    return figures, errors + differences + more
