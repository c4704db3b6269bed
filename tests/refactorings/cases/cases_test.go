package cases

func Example() {
	for _, run := range []func(){arguments, reads, types, flow, shared, generic} {
		run()
		flush()
	}
	// Output:
	// first second string:init of order string:init of trace int:1 int:20 a b c d int:-1 int:605 e int:14 int:8 float64:1.5 int:2 float64:0.5 left right int:-1 f g int:3 h bool:false int:1 int8:2 bool:false int:7 bump int:2 int:1 i j last int:1514
	// int:1 int:3 int:6 int:6 int:6 int:10 int:11 int:11 int:1 else string:taken made condition int:18 int:0 int:0 condition int:18 int:2 int:2 int:5 int:12 int:6 embedded int:27
	// int64:8 float64:3.5 int:3 int:6 float64:4.5 string:unordered int:1 bool:true int:3 int:1 int:2 string:green float64:4
	// cases.entry:{2} cases.count:2 int:482 int:-7 int:482 int:0 *strconv.NumError:strconv.Atoi: parsing "x": invalid syntax int:0 *fmt.wrapError:left: invalid syntax int:22 <nil>:<nil> int:7 *errors.errorString:recovered int:10 <nil>:<nil> deferred string:inner int:10 string:outer int:1 try try try int:22 int:2
	// int:12 int:13 string:ab int:4 int:28 int:1 int:13
	// string:y int:2 int:2 int:1 float64:1.5
}
