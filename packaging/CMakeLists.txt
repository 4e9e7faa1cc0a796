# What `cmake --install` and the packages hold. Each of the components server, client, dev and doc is one .deb.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/mastaba)

# Builds all that is installed, and no tests.
add_custom_target(installed ALL)

# install_manual_page(PROGRAM COMPONENT)
function(install_manual_page target component)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${target}.1)
  set(writer ${CMAKE_CURRENT_SOURCE_DIR}/write-manual.sh)
  add_custom_command(OUTPUT ${page} COMMAND ${writer} $<TARGET_FILE:${target}> ${page} DEPENDS ${target} ${writer} VERBATIM)
  target_sources(installed PRIVATE ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

if(MASTABA_TOMB)
  _mastaba_install_programs(tomb)
  install_manual_page(mastaba-server server)
  install_manual_page(mastaba-bots server)
  install_manual_page(mastaba server)
  # systemd reads lib/, whatever the system's folder of libraries is.
  install(FILES mastaba.service DESTINATION lib/systemd/system COMPONENT server)
  install(FILES mastaba.sysusers DESTINATION lib/sysusers.d RENAME mastaba.conf COMPONENT server)
  install(FILES ../docker/config/server.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/mastaba COMPONENT server)
  install(DIRECTORY ../games/tomb/maps DESTINATION ${CMAKE_INSTALL_DATADIR}/mastaba COMPONENT server
    PATTERN *.tiled-session EXCLUDE)
endif()

if(MASTABA_TOMB AND MASTABA_CLIENT)
  install_manual_page(mastaba-client client)
endif()

include(Development.cmake)
include(Documents.cmake)
include(Packages.cmake)
