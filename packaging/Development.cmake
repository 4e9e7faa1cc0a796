# What a game is built against: headers, static libraries and the CMake package.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Mastaba)

# install_libraries(EXPORT-SET NAME...)
function(install_libraries export)
  list(TRANSFORM ARGN PREPEND mastaba_ OUTPUT_VARIABLE targets)
  install(TARGETS ${targets} EXPORT ${export}
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/mastaba INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${export} NAMESPACE Mastaba:: DESTINATION ${package_folder})
  add_dependencies(installed ${targets})
endfunction()

install_libraries(MastabaTargets public_rules public_programs
  sim text formats unicode platform threads cli level codec record testing transport enet secure protocol snapshot session
  storage database access room replication host web settings fleet http admin backend agones daemon tool bots test_match)
if(MASTABA_CLIENT)
  install_libraries(MastabaClientTargets public_client fonts overlay client lobby desktop)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/mastaba TYPE INCLUDE)

# A game that builds with one release builds with every later one.
write_basic_package_version_file(MastabaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/MastabaConfigVersion.cmake
  ../cmake/MastabaConfig.cmake ../cmake/Dependencies.cmake ../cmake/Embed.cmake ../cmake/Game.cmake
  ../cmake/GamePackages.cmake DESTINATION ${package_folder})

# The builds for other systems compile the engine again.
set(source_folder ${CMAKE_INSTALL_LIBDIR}/mastaba/source)
install(FILES ../CMakeLists.txt ../LICENSE DESTINATION ${source_folder})
install(DIRECTORY ../bots ../client ../cmake ../include ../schemas ../server ../shared DESTINATION ${source_folder})
install(DIRECTORY ../examples/starter DESTINATION ${source_folder}/examples PATTERN build EXCLUDE)
install(FILES copyright.in game.desktop.in mastaba.svg DESTINATION ${source_folder}/packaging)
install(DIRECTORY windows DESTINATION ${source_folder}/packaging USE_SOURCE_PERMISSIONS)
install(DIRECTORY ../scripts/lib DESTINATION ${source_folder}/scripts USE_SOURCE_PERMISSIONS)
install(PROGRAMS ../scripts/build-web ../scripts/package DESTINATION ${source_folder}/scripts)
install(PROGRAMS ../docker/gather-files.sh DESTINATION ${source_folder}/docker)
install(FILES ../docker/Dockerfile DESTINATION ${source_folder}/docker)
_mastaba_install_notices(${source_folder}/licenses dev)
