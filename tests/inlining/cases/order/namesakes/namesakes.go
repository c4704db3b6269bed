// Exported functions that share their name with a method or a field. Each is in a cycle only if
// some code names the function itself.
package namesakes

type Door struct{ Open, Knock func() }

type Gate struct{}

func Open(g Gate) { g.Open(nil) }
//= 6: can inline Open with cost 63
//= 27: inlining call to Gate.Open

func (Gate) Open(d *Door) { d.Open() }
//= 6: can inline Gate.Open with cost 60

func Lock(g Gate) { g.Lock() }
//= 6: can inline Lock with cost 59
//= 27: inlining call to Gate.Lock
//= 27: inlining call to Lock

func (g Gate) Lock() { Lock(g) }
//= 6: can inline Gate.Lock with cost 62
//= 28: inlining call to Gate.Lock
//= 28: inlining call to Lock

// The function is named just after its namesake.
func Knock() { Gate{}.Knock(nil) }
//= 6: can inline Knock with cost 60
//= 28: inlining call to Gate.Knock

func (Gate) Knock(d *Door) { d.Knock = Knock }
//= 6: can inline Gate.Knock with cost 4

// A dot that ends a number or a comment selects nothing.
func Ring() { ring() }
//= 6: can inline Ring with cost 59
//= 19: inlining call to Ring
//= 19: inlining call to ring

func ring() {
	//= 6: can inline ring with cost 64
	_ = 1.
	// The bell.
	Ring()
	//= 6: inlining call to Ring
	//= 6: inlining call to ring
}
