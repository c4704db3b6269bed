# Escape decisions against the real compiler, and their labels against running programs.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(comparisons ${here}/../inlining)
set(inlens $<TARGET_FILE:inlens>)
add_test_for_each_go(escapes/annotated ${comparisons}/annotated.py --escapes ${inlens})
add_test_for_each_go(escapes/random ${comparisons}/random_programs.py --escapes ${inlens})
add_test(NAME escapes/labels COMMAND ${here}/labels.py $<TARGET_FILE:inlens>)
