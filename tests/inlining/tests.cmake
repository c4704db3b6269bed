# Inlining decisions against the real compilers.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(inlens $<TARGET_FILE:inlens>)
add_test_for_each_go(inlining/annotated ${here}/annotated.py ${inlens})
add_test_for_each_go(inlining/targets ${here}/targets.py ${inlens})
add_test_for_each_go(inlining/random ${here}/random_programs.py ${inlens})
add_test_for_each_go(inlining/lines ${here}/line_directives.py ${inlens})
add_test_for_each_go(inlining/intrinsics $<TARGET_FILE:intrinsics_test>)

# Decisions and escapes in the whole standard library. The floors keep an empty run from passing.
add_test_for_each_go(
  inlining/library ${here}/../yardstick/measure library --inlens ${inlens} --max differences=0
  --max errors=0 --min functions=15000 --min places=15000)
foreach(version IN LISTS go_versions)
  set_tests_properties(inlining/library/go${version} PROPERTIES LABELS plain PROCESSORS 2)
endforeach()
