# The manual, the example and the licences.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME doc)

install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs ../examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN build EXCLUDE PATTERN .gitignore EXCLUDE)

file(READ ../LICENSE licence)
configure_file(copyright.in copyright @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
_mastaba_install_notices(${CMAKE_INSTALL_DOCDIR}/licenses doc)
