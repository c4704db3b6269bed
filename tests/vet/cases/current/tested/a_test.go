package tested

import "testing"

func Testlower(t *testing.T) {} // vet: tests
func Testhelper(n int)       {}
func ExampleBox_Open_twice() {}
func ExampleBox_Close()      {} // vet: tests
func ExampleCrate()          {} // vet: tests
func ExampleBox_Size_Big()   {} // vet: tests
func Example_Upper()         {} // vet: tests

func ExampleBox() {
	// Output: first
	// vet above: tests
	println()
	// Another comment.
}

func FuzzBox(f *testing.F) {
	f.Add("a", 1)
	f.Add("a")      // vet: tests
	f.Add("a", 1.5) // vet: tests
	f.Fuzz(func(t *testing.T, s string, n int) {
		f.Log(s) // vet: tests
	})
}

func FuzzWrong(f *testing.F) {
	f.Fuzz(func(t *testing.T, b Box) {}) // vet: tests
}

func give(t *testing.T) { t.FailNow() }

func TestGoroutines(t *testing.T) {
	go func() {
		t.Error("fine")
		t.Fatal("lost") // vet: testinggoroutine
		t.Run("sub", func(t *testing.T) { t.Fatal("fine") })
	}()
	go give(t) // vet: testinggoroutine
	skip := func() { t.Skip() }
	go skip() // vet: testinggoroutine
	var tb testing.TB = t
	tb.Logf("%d", "x") // vet 26: printf
}
