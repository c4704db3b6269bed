# Built programs, against the compiler's listing, `go tool nm` and llvm-symbolizer.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(inlens $<TARGET_FILE:inlens>)
set(measure ${here}/../yardstick/measure binary --inlens ${inlens} -C ${here}/program . --min
            names=100 --min frames=99 --min stripped=100)
add_test_for_each_go(binary/sizes ${here}/binary_test.py ${inlens})
add_test_for_each_go(binary/tables ${measure} --targets linux/amd64)
add_test(NAME binary/formats COMMAND ${measure} --targets darwin/arm64,windows/amd64)
set_tests_properties(binary/formats PROPERTIES LABELS plain)

add_test_for_each_go(binary/listing ${here}/listing_test.py ${inlens})
add_test(NAME binary/instructions
         COMMAND ${here}/../yardstick/measure listings --inlens ${inlens} -C ${here}/program ./sum
                 --bench . --min sizes=100 --min offsets=100 --min frames=100 --min bounds=100
                 --min sampled=1 --min weights=100)
