# What `cmake --install` and CPack ship.

include(GNUInstallDirs)

set(completions ${PROJECT_SOURCE_DIR}/packaging/completions)
set(data ${CMAKE_INSTALL_DATADIR})
# Neovim loads this by itself under the prefixes /usr, /usr/local and ~/.local.
set(plugin ${data}/nvim/site/pack/inlens/start/inlens)

install(TARGETS inlens COMPONENT program)
install(FILES LICENSE packaging/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY packaging/licenses DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME support)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES packaging/inlens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${completions}/inlens.bash DESTINATION ${data}/bash-completion/completions
        RENAME inlens)
install(FILES ${completions}/_inlens DESTINATION ${data}/zsh/site-functions)
install(FILES ${completions}/inlens.fish DESTINATION ${data}/fish/vendor_completions.d)
install(DIRECTORY editors/nvim/doc editors/nvim/lsp editors/nvim/lua editors/nvim/plugin queries
        DESTINATION ${plugin})

add_custom_target(parsers)
foreach(language go mlir)
  file(GLOB sources grammar/${language}/src/*.c)
  add_library(inlens_${language} MODULE ${sources})
  set_target_properties(inlens_${language} PROPERTIES PREFIX "" SUFFIX .so
                                                      LIBRARY_OUTPUT_DIRECTORY parser)
  add_dependencies(parsers inlens_${language})
  install(TARGETS inlens_${language} DESTINATION ${plugin}/parser)
endforeach()

if(NOT INLENS_PLATFORM)
  # The archive and the VS Code extension also carry the shared libraries, bar the C library's.
  set_target_properties(inlens PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/inlens")
  install(CODE "set(program \"$<TARGET_FILE:inlens>\")" COMPONENT libraries EXCLUDE_FROM_ALL)
  install(SCRIPT cmake/BundleLibraries.cmake COMPONENT libraries EXCLUDE_FROM_ALL)
  set(CPACK_GENERATOR TGZ DEB)
  string(TOLOWER "inlens-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
         CPACK_PACKAGE_FILE_NAME)
endif()
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
set(CPACK_PACKAGE_CONTACT "The inlens authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Language server that shows Go and MLIR inlining decisions")
set(CPACK_PACKAGE_DESCRIPTION
    "inlens computes the Go compiler's inlining and escape decisions as you type.")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageContents.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
