# Fixes against running programs, the compiler and gofmt.

add_test_for_each_go(fixes/behaviour ${CMAKE_CURRENT_LIST_DIR}/behaviour_test.py
                     $<TARGET_FILE:inlens>)
