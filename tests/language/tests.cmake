# What Go 1.27 added to the language, and toolchains newer than inlens knows.

set(here ${CMAKE_CURRENT_LIST_DIR})
set(inlens $<TARGET_FILE:inlens>)
add_test(NAME language/decisions COMMAND ${with_go} 1.27 ${here}/decisions.py ${inlens})
add_test(NAME language/features COMMAND ${with_go} 1.27 ${here}/../replay/play --inlens ${inlens}
                                        ${here}/features.session)
add_test(NAME language/newer_toolchain COMMAND ${here}/newer_toolchain.py ${inlens})
