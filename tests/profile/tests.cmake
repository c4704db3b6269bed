# Profiles of real runs, held against go tool pprof.

add_test(NAME profile/hot COMMAND ${CMAKE_CURRENT_LIST_DIR}/hot_test.py $<TARGET_FILE:inlens>)
