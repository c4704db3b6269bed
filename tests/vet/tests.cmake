# Annotated Go modules, on which inlens and go vet must both report what the comments say.

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
set(compare_vet ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/compare.py $<TARGET_FILE:inlens>)
add_test_for_each_go(vet/findings ${compare_vet} findings)
add_test(NAME vet/fixes COMMAND ${compare_vet} fixes)
# The other modules would have go vet build net/http and cgo, which takes a minute. After changing
# them, run `compare.py INLENS reference`.
add_test(NAME vet/reference COMMAND ${compare_vet} reference current early recent)
set_tests_properties(vet/reference PROPERTIES LABELS plain)
