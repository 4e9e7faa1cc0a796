# What `cmake --install` and the packages hold. Each of the components server, client, dev and doc is one .deb.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/mastaba)

# Builds all that is installed, and no tests.
add_custom_target(installed ALL)

# install_program(TARGET COMPONENT) installs it with its manual page.
function(install_program target component)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${target}.1)
  set(writer ${CMAKE_CURRENT_SOURCE_DIR}/write-manual.sh)
  add_custom_command(OUTPUT ${page} COMMAND ${writer} $<TARGET_FILE:${target}> ${page} DEPENDS ${target} ${writer} VERBATIM)
  target_sources(installed PRIVATE ${page})
  install(TARGETS ${target} COMPONENT ${component})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

if(MASTABA_TOMB)
  install_program(mastaba-server server)
  install_program(mastaba-bots server)
  install_program(mastaba server)
  # systemd reads lib/, whatever the system's folder of libraries is.
  install(FILES mastaba.service DESTINATION lib/systemd/system COMPONENT server)
  install(FILES mastaba.sysusers DESTINATION lib/sysusers.d RENAME mastaba.conf COMPONENT server)
  install(FILES ../docker/config/server.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/mastaba COMPONENT server)
  install(DIRECTORY ../games/tomb/maps DESTINATION ${CMAKE_INSTALL_DATADIR}/mastaba COMPONENT server
    PATTERN *.tiled-session EXCLUDE)
endif()

if(MASTABA_TOMB AND MASTABA_CLIENT)
  install_program(mastaba-client client)
  install(FILES mastaba.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES mastaba.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT client)
endif()

include(Development.cmake)
include(Documents.cmake)
include(Packages.cmake)
