# Refactorings at seeded places of a program in which order, sharing and types all show.

add_test(NAME refactorings/behaviour
         COMMAND ${CMAKE_CURRENT_LIST_DIR}/../yardstick/measure refactorings --inlens
                 $<TARGET_FILE:inlens> -C ${CMAKE_CURRENT_LIST_DIR}/cases --places 8 --round 4 --min
                 kinds=22 --max broken=0 --max unformatted=0 --max uncommented=0)
set_tests_properties(refactorings/behaviour PROPERTIES LABELS plain)
