# Bounds checks against the compiler that they are modelled on.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(with_model ${here}/../with_go 1.27)
set(inlens $<TARGET_FILE:inlens>)
add_test(NAME bounds/cases COMMAND ${with_model} ${here}/compare.py ${inlens} --module ${here}/cases)
add_test(NAME bounds/random COMMAND ${with_model} ${here}/compare.py ${inlens} --least 98)
add_test(NAME bounds/library
         COMMAND ${with_model} ${here}/../yardstick/measure bounds --inlens ${inlens} --min checks=700
                 --min kept=99 bytes compress/flate image/png strings unicode/utf8)
add_test(NAME bounds/fixes COMMAND ${here}/fixes_test.py ${inlens})
