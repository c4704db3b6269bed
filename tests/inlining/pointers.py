"""Random Go packages that pass pointers around: through loops, literals and cycles of calls."""

import random
import re
from dataclasses import dataclass, field, replace

HOLE = re.compile(r"«(.*?)»")
PRELUDE = """package p

import "unsafe"

type node struct {
	n    int
	p    *int
	next *node
	s    []*int
}

type getter interface{ get() *int }

func (n *node) get() *int { return n.p }

//go:noinline
func (n node) own() *int { return n.p }

//go:noinline
func same[T any](x T) T { return x }

func first[T any](x ...T) T { return x[0] }

func each(s []*int) func(func(*int) bool) {
	return func(yield func(*int) bool) {
		for _, p := range s {
			if !yield(p) {
				return
			}
		}
	}
}

var _ unsafe.Pointer
"""
TYPES = ["int", "*int", "node", "*node", "[]*int", "any", "func() *int", "[]byte", "string"]
# «T» is an expression of that type, «&T» the address of a variable, and «=T» a variable.
EXPRESSIONS = {
    "int": ["(*«*int»)", "«*node».n", "len(«[]*int»)", "len(«[]byte»)", "«any».(int)"],
    "*int": [
        *["«&int»"] * 3,
        "new(int)",
        "newOf(«int»)",
        "«*node».p",
        "«node».p",
        "(&«*node».n)",
        "«[]*int»[0]",
        "«any».(*int)",
        "«func() *int»()",
        "«*node».get()",
        "«node».own()",
        "getter(«*node»).get()",
        "first(«*int», «*int»)",
        "(*int)(unsafe.Pointer(uintptr(unsafe.Pointer(«*node»)) + 8))",
        "«literal»()",
    ],
    "node": ["(*«*node»)", "(node{p: «*int»})", "(node{next: «*node», s: «[]*int»})"],
    "*node": ["«&node»", "«&node»", "(&node{p: «*int»})", "«*node».next", "same(«*node»)"],
    "[]*int": [
        "([]*int{«*int»})",
        "«*node».s",
        "«[]*int»[1:]",
        "make([]*int, «int»)",
        "append(«[]*int», «*int»)",
        "append(«[]*int», «[]*int»...)",
    ],
    "any": ["any(«*int»)", "any(«node»)", "any(«int»)", "any(«[]*int»)", "any(«&*int»)"],
    "func() *int": ["«literal»", "«literal»", "«*node».get", "«node».own"],
    "[]byte": ["[]byte(«string»)", "«[]byte»[1:]", "append(«[]byte», 0)"],
    "string": ["string(«[]byte»)", "(«string» + «string»)"],
}
STATEMENTS = [
    "«*node».p = «*int»",
    "«=node».p = «*int»",
    "«=node».next = «*node»",
    "«[]byte»[0] = 1",
    "«[]*int»[0] = «*int»",
    "copy(«[]*int», «[]*int»)",
    "_ = «func() *int»()",
    "«func() *int»()",
    "defer «func() *int»()",
    "{\nvar f func() *int\nf = «func() *int»\nif flag {\nf = «literal»\n}\n«=*int» = f()\n}",
    (
        "{\nvar f func(*int) *int\nf = func(p *int) *int {\nif flag {\nreturn f(«*int»)\n}\n"
        "return p\n}\nif flag {\nf = func(*int) *int { return «*int» }\n}\n«=*int» = f(«*int»)\n}"
    ),
    "if «int» > 0 {\n«block»}",
    "if «int» > 0 {\n«return»\n}",
    "for «int» > 0 {\n«block»}",
]
# Each declares the variable «v» of the given type.
BINDERS = [
    ("for «v» := «*int»; flag; «v» = nil {\n_ = «v»\n«block»}", "*int"),
    ("for «v» := 0; «v» < 3; «v»++ {\n«block»}", "int"),
    ("for _, «v» := range «[]*int» {\n_ = «v»\n«block»}", "*int"),
    ("for «v» := range each(«[]*int») {\n_ = «v»\n«block»}", "*int"),
    ("switch «v» := «any».(type) {\ncase node:\n_ = «v»\n«block»case *int:\n}", "node"),
    ("{\nvar «v» int\n«v»Again:\n_ = «v»\n«block»if flag {\ngoto «v»Again\n}\n}", "int"),
]


@dataclass(frozen=True)
class Scope:
    depth: int  # how many more levels may nest
    results: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]

    def with_variable(self, name: str, type_: str) -> "Scope":
        return replace(self, variables=(*self.variables, (name, type_)))


@dataclass(frozen=True)
class Function:
    name: str
    params: tuple[str, ...]
    results: tuple[str, ...]


@dataclass
class Package:
    rng: random.Random
    size: int
    nearby: list[Function] = field(default_factory=list)
    names: int = 0

    def fresh(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def variable(self, type_: str, scope: Scope) -> str | None:
        names = [name for name, its_type in scope.variables if its_type == type_]
        return self.rng.choice(names) if names else None

    def target(self, type_: str, scope: Scope) -> str:
        return self.variable(type_, scope) or f"global{TYPES.index(type_)}"

    def call(self, function: Function, scope: Scope) -> str:
        arguments = ", ".join(f"«{each}»" for each in function.params)
        return self.fill(f"{function.name}({arguments})", scope)

    def expression(self, type_: str, scope: Scope) -> str:
        name = self.variable(type_, scope)
        if scope.depth <= 0 or (name and self.rng.random() < 0.4):
            return name or self.target(type_, scope)
        callees = [each for each in self.nearby if each.results == (type_,)]
        if callees and self.rng.random() < 0.3:
            return self.call(self.rng.choice(callees), scope)
        return self.fill(self.rng.choice(EXPRESSIONS[type_]), scope)

    def fill(self, form: str, scope: Scope, bound: Scope | None = None) -> str:
        inner = replace(scope, depth=scope.depth - 1)

        def fill_hole(match: re.Match) -> str:
            hole = match[1]
            if hole == "block":
                return self.block(replace(bound or scope, depth=inner.depth))
            if hole == "literal":
                return f"func() *int {{\n{self.block(replace(inner, results=('*int',)), True)}}}"
            if hole == "return":
                return self.return_(inner)
            if hole[0] == "&":
                return f"(&{self.target(hole[1:], scope)})"
            return self.target(hole[1:], scope) if hole[0] == "=" else self.expression(hole, inner)

        return HOLE.sub(fill_hole, form)

    def return_(self, scope: Scope) -> str:
        return "return " + ", ".join(self.expression(each, scope) for each in scope.results)

    def statement(self, scope: Scope) -> str:
        roll = self.rng.random()
        if roll < 0.35 or scope.depth <= 0:
            name, type_ = self.rng.choice(scope.variables)
            return f"{name} = {self.expression(type_, scope)}"
        if roll < 0.55:
            function = self.rng.choice(self.nearby)
            targets = [self.variable(each, scope) or "_" for each in function.results]
            assigned = f"{', '.join(targets)} = " if targets and roll < 0.5 else ""
            return assigned + self.call(function, scope)
        if roll < 0.75:
            form, type_ = self.rng.choice(BINDERS)
            name = self.fresh()
            return self.fill(form.replace("«v»", name), scope, scope.with_variable(name, type_))
        return self.fill(self.rng.choice(STATEMENTS), scope)

    def block(self, scope: Scope, returns: bool = False) -> str:
        lines = []
        for _ in range(self.rng.randint(0, 2)):
            name, type_ = self.fresh(), self.rng.choice(["int", "node", "*int", *TYPES])
            lines += [f"{name} := {self.expression(type_, scope)}", f"_ = {name}"]
            scope = scope.with_variable(name, type_)
        lines += [self.statement(scope) for _ in range(self.rng.randint(0, 2))]
        return "".join(f"{line}\n" for line in lines + [self.return_(scope)] * returns)

    def definition(self, function: Function) -> str:
        params = tuple((self.fresh(), each) for each in function.params)
        scope = Scope(self.rng.randint(1, 3), function.results, params)
        directive = "//go:noinline\n" if self.rng.random() < 0.4 else ""
        signature = ", ".join(f"{name} {type_}" for name, type_ in params)
        results = ", ".join(function.results)
        body = self.block(scope, True)
        return f"{directive}func {function.name}({signature}) ({results}) {{\n{body}}}\n"

    def source(self) -> str:
        def some(least: int, most: int) -> tuple[str, ...]:
            count = self.rng.randint(least, most)
            return tuple(self.rng.choices(["*int", "*int", "*node", *TYPES], k=count))

        functions = [Function(f"f{i}", some(1, 3), some(0, 2)) for i in range(self.size)]
        parts = [PRELUDE, "var flag bool"]
        parts += [f"var global{index} {type_}" for index, type_ in enumerate(TYPES)]
        for index, function in enumerate(functions):
            # Calls mostly go backwards, so that groups of recursive functions stay small.
            self.nearby = functions[max(0, index - 8) : index + 3]
            parts.append(self.definition(function))
        return "\n".join(parts)
