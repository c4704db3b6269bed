package unnamed_cycle

type Node interface { // error: anonymous interface refers to itself
	Children() []interface{ Node }
}

type Named interface {
	Children() []Named
	Other() interface{ Parent() Named }
}
