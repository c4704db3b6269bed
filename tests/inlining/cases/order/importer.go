package order

import "cases/order/namesakes"

// These ask for the costs before anything else of that package is known.
func opens()  { namesakes.Open(namesakes.Gate{}) }
//= 6: can inline opens with cost 66
//= 31: inlining call to namesakes.Gate.Open
//= 31: inlining call to namesakes.Open
func locks()  { namesakes.Lock(namesakes.Gate{}) }
//= 6: can inline locks with cost 62
//= 31: cannot inline namesakes.Lock into locks: repeated recursive cycle
//= 31: inlining call to namesakes.Gate.Lock
//= 31: inlining call to namesakes.Lock
func knocks() { namesakes.Knock() }
//= 6: can inline knocks with cost 62
//= 32: inlining call to namesakes.Gate.Knock
//= 32: inlining call to namesakes.Knock
func rings()  { namesakes.Ring() }
//= 6: can inline rings with cost 61
//= 31: cannot inline namesakes.Ring into rings: repeated recursive cycle
//= 31: inlining call to namesakes.Ring
//= 31: inlining call to namesakes.ring
