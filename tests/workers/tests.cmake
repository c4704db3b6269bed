# Commands print the same whatever the number of workers.

add_test(NAME workers/same_output COMMAND ${CMAKE_CURRENT_LIST_DIR}/workers_test.py
                                          $<TARGET_FILE:inlens>)
set_tests_properties(workers/same_output PROPERTIES LABELS threads)
