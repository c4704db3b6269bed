// Compiled into the go command for Wine 8, which lacks the newer way to delete a file. Without this
// every build would fail as it removes its temporary folder.
package main

import "internal/syscall/windows"

func init() { windows.TestDeleteatFallback = true }
