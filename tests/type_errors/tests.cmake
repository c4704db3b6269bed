# Annotated Go files, on which inlens and the compiler must both report what the comments say.

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
add_test(NAME type_errors
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/compare.py $<TARGET_FILE:inlens>)
add_test(NAME type_errors/go1.27
         COMMAND ${with_go} 1.27 ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/compare.py
                 $<TARGET_FILE:inlens>)
add_test(NAME type_errors/projects
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_LIST_DIR}/projects.py $<TARGET_FILE:inlens>)
