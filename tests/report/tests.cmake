# The HTML report, in a real browser.

add_test(NAME report/page COMMAND ${CMAKE_CURRENT_LIST_DIR}/page_test.py $<TARGET_FILE:inlens>)
add_test(NAME report/profile COMMAND ${CMAKE_CURRENT_LIST_DIR}/profile_test.py $<TARGET_FILE:inlens>)
set_tests_properties(report/page report/profile PROPERTIES LABELS browser)
add_test(NAME report/treemap COMMAND ${CMAKE_CURRENT_LIST_DIR}/treemap_test.py $<TARGET_FILE:inlens>)
set_tests_properties(report/treemap PROPERTIES LABELS browser)
