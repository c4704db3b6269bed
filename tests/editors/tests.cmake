# The editors' tests, and the same with what the packages install.

set(here ${CMAKE_CURRENT_LIST_DIR})
add_test(NAME editors/nvim
         COMMAND nvim --clean --headless -l ${here}/nvim/run.lua
                 ${PROJECT_SOURCE_DIR}/editors/nvim ${PROJECT_BINARY_DIR})
add_test(NAME editors/packages COMMAND ${here}/packages ${PROJECT_BINARY_DIR})
set_tests_properties(editors/nvim editors/packages PROPERTIES LABELS plain)

add_test(NAME editors/vscode COMMAND npm test --silent -- ${PROJECT_BINARY_DIR}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/editors/vscode)
set_tests_properties(editors/vscode PROPERTIES LABELS browser PROCESSORS 2 TIMEOUT 1800)
