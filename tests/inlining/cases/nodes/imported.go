package nodes

import "unicode"

// This is written like the instance of a generic method.
func IndexedConstant(i int) byte { return unicode.Version[i] }
//= 6: can inline IndexedConstant with cost 4
