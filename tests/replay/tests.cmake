# Each FOLDER/NAME.session is played to the real program.

# Python goes by its path: CMake would start a target in the emulator, where a failure is lost.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB sessions CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
     ${CMAKE_CURRENT_LIST_DIR}/*/*.session)
foreach(session IN LISTS sessions)
  string(REGEX REPLACE "\\.session$" "" name ${session})
  add_test(NAME replay/${name}
           COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/play
                   --inlens ${played_program} ${CMAKE_CURRENT_LIST_DIR}/${session})
endforeach()

add_test(NAME replay/streams
         COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/streams ${played_program})
# These load packages on all cores, or run the compiler in the background.
set_tests_properties(replay/streams replay/completion/imports replay/navigation/references
                     replay/projects/compiler_commands replay/projects/compiler_cgo
                     PROPERTIES LABELS threads)

# The compiler judges the quick fixes for errors that are put into real code.
add_test(NAME replay/quickfix/compiled
         COMMAND ${CMAKE_CURRENT_LIST_DIR}/../yardstick/measure quickfixes --inlens
                 ${played_program} --cases 2 --min applied=8 --max broken=0 container/heap
                 container/list container/ring)
set_tests_properties(replay/quickfix/compiled PROPERTIES LABELS plain)
