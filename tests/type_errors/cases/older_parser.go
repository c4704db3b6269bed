package older_parser

type Plain struct{}

func (Plain) Each[T any]() {} // error: method must have no type parameters
