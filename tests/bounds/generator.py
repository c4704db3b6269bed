"""Random, well-typed Go functions full of loops, tests and indexing."""

import random

PRELUDE = """package p

type R struct {
	buf []byte
	pos int
}

var table [256]int

//go:noinline
func call() {}

func within(i int, s []byte) bool { return i >= 0 && i < len(s) }
"""
SLICES = ["a", "a", "b", "b", "r.buf"]
ORDERS = ["<", "<", "<=", ">", ">=", "==", "!="]


class Function:
    def __init__(self, chance: random.Random):
        self.chance = chance
        self.numbers = ["m", "n"]

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def small(self) -> int:
        return self.chance.choice([1, 1, 2, 3, 4, 8])

    def number(self) -> str:
        name = self.pick(*self.numbers, *self.numbers[2:] * 3)
        length = f"len({self.pick(*SLICES)})"
        return self.pick(
            *[name] * 6,
            *(f"{name}{sign}{self.small()}" for sign in ("+", "-", "/", "%", "&", ">>")),
            *(length, f"{length}-{self.small()}", f"{length}-1-{name}", f"min({name}, {length})"),
            *("r.pos", f"int(uint8({name}))"),
        )

    def test(self, depth: int = 0) -> str:
        operand = self.pick(*SLICES)
        if depth < 2 and self.chance.random() < 0.25:
            return f"({self.test(depth + 1)} {self.pick('&&', '&&', '||')} {self.test(depth + 1)})"
        return self.pick(
            f"{self.number()} {self.pick(*ORDERS)} len({operand})",
            f"len({operand}) {self.pick(*ORDERS)} {self.small()}",
            f"{self.number()} {self.pick(*ORDERS)} {self.pick('0', self.number())}",
            f"uint({self.number()}) < uint(len({operand}))",
            f"within({self.number()}, {operand})",
        )

    def access(self) -> str:
        operand, index = self.pick(*SLICES), self.pick(self.number(), self.number(), "0", "3")
        return self.pick(
            *[f"sum += int({operand}[{index}])"] * 4,
            f"{operand}[{index}] = byte(sum)",
            f"sum += table[{self.number()}]",
            f"sum += len({operand}[{index}:])",
            f"{operand} = {operand}[:{index}]",
            self.pick("call()", "r.pos++", "n = sum"),
        )

    def loop(self, depth: int) -> str:
        i, operand = f"i{depth}", self.pick(*SLICES)
        header = self.pick(
            f"{i} := range {operand}",
            f"{i} := range {self.number()}",
            f"{i} := 0; {i} < {self.number()}; {i}++",
            f"{i} := len({operand}) - 1; {i} >= 0; {i}--",
            f"{i} := 0; {i} < len({operand})-3; {i} += 4",
            f"{i} := 1; {i} < 8; {i} += {self.small()}",
        )
        self.numbers.append(i)
        body = self.block(depth + 1)
        self.numbers.pop()
        return f"for {header} {{\nsum += {i}\n{body}}}"

    def statement(self, depth: int) -> str:
        kind = self.chance.random() if depth < 3 else 1
        if kind < 0.2:
            return self.loop(depth)
        if kind < 0.35:
            return f"if {self.test()} {{\n{self.block(depth + 1)}}}"
        if kind < 0.45:
            return f"if {self.test()} {{\nreturn sum\n}}"
        return self.access()

    def block(self, depth: int) -> str:
        return "".join(self.statement(depth) + "\n" for _ in range(self.chance.randint(1, 3)))


def package(chance: random.Random, functions: int) -> str:
    signature = "(a, b []byte, r *R, m, n int) (sum int)"
    bodies = (Function(chance).block(0) + Function(chance).block(0) for _ in range(functions))
    return PRELUDE + "".join(
        f"\nfunc F{n}{signature} {{\n{body}return sum\n}}\n" for n, body in enumerate(bodies)
    )
