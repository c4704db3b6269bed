# MLIR: the grammar, and inlens against mlir-opt.

add_test(NAME mlir/grammar COMMAND tree-sitter test
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/grammar/mlir)

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
foreach(name IN ITEMS actions decisions errors generated lit own_tool tablegen)
  add_test(NAME mlir/${name} COMMAND Python3::Interpreter -B -m unittest ${name}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
  set_tests_properties(mlir/${name} PROPERTIES ENVIRONMENT INLENS=$<TARGET_FILE:inlens>)
endforeach()
set_tests_properties(mlir/grammar mlir/generated PROPERTIES RESOURCE_LOCK mlir_parser
                     ENVIRONMENT TREE_SITTER_LIBDIR=${CMAKE_CURRENT_BINARY_DIR}/tree-sitter)
