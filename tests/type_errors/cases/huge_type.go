package huge_type

type Everything [1 << 51]int8 // error: larger than address space

type Much [1 << 40]int8
