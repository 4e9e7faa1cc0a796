# The manual, the example and the licences.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME doc)

install(FILES ../README.md ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs ../examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN build EXCLUDE)

file(READ ../LICENSE licence)
configure_file(copyright.in copyright @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The notices of what is built in come from the Debian packages that it was taken from, which copyright.in names.
file(STRINGS copyright.in credits REGEX "^  ")
list(TRANSFORM credits REPLACE "^.* " "")
foreach(package IN LISTS credits)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package} OPTIONAL)
endforeach()
