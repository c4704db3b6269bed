# Allocation verdicts against running programs, and the gate that rests on them.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(inlens $<TARGET_FILE:inlens>)
add_test_for_each_go(allocs/verdicts ${here}/verdicts_test.py ${inlens})
add_test(NAME allocs/gate COMMAND ${here}/gate_test.py ${inlens})
