# Profiles of real runs, held against go tool pprof; measurements, against benchstat.

add_test(NAME profile/hot COMMAND ${CMAKE_CURRENT_LIST_DIR}/hot_test.py $<TARGET_FILE:inlens>)
add_test(NAME profile/benchstat COMMAND ${CMAKE_CURRENT_LIST_DIR}/benchstat_test.py
                                        $<TARGET_FILE:inlens>)
