# Inputs past a limit are refused by name, and those that once grew too fast are answered.

add_test(NAME limits COMMAND ${CMAKE_CURRENT_LIST_DIR}/limits_test.py $<TARGET_FILE:inlens>)
