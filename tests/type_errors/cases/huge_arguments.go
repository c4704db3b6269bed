package huge_arguments

type Block [600 << 20]byte

func One(Block) {}

func Two(a, b Block) {} // error: stack frame too large
