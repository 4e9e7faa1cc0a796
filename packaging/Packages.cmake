# CPack's settings: one .deb for each component, and a tarball of them all.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME mastaba)
set(CPACK_PACKAGE_VENDOR "The Mastaba authors")
set(CPACK_PACKAGE_CONTACT "The Mastaba authors <mastaba@example.org>" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_FILE_NAME mastaba-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
# From the top folder it would rewrite install_manifest.txt, which `sudo cmake --install` leaves to root.
set(CPACK_INSTALL_CMAKE_PROJECTS ${CMAKE_CURRENT_BINARY_DIR} Mastaba ALL /)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian/Arrange.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME mastaba-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_SECTION net)
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_SUGGESTS "mastaba-doc, tiled")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "dedicated server for the platform game Tomb
It hosts rooms over UDP, with bots, recordings, a dashboard and metrics.
The package also has headless bots, the admin and replay tool, the sources
of the maps, and a systemd unit, which stays off until you enable it.")

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME mastaba-client)
set(CPACK_DEBIAN_CLIENT_PACKAGE_SECTION games)
set(CPACK_DEBIAN_CLIENT_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLIENT_PACKAGE_SUGGESTS "mastaba-doc, mastaba-server")
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "multiplayer platform game of whips and wall jumps
In Tomb, players raid a tomb together, or fight in an arena. The client joins
servers, plays replays, and hosts games with bots by itself.")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME libmastaba-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libcurl4-openssl-dev | libcurl-dev, libenet-dev, libfmt-dev, libicu-dev, \
libpq-dev, libpugixml-dev, libsodium-dev, libsqlite3-dev, libssl-dev, libtomlplusplus-dev, \
libxxhash-dev, libzstd-dev, pkgconf, prometheus-cpp-dev, zlib1g-dev")
# A game without a window needs none of the libraries here.
set(CPACK_DEBIAN_DEV_PACKAGE_RECOMMENDS "cmake, g++, make, mastaba-server, libfontconfig-dev, libimgui-dev, libsdl2-dev, \
libsdl2-image-dev, libsdl2-mixer-dev, libsdl2-ttf-dev, libpng-dev, libogg-dev, libvorbis-dev")
set(CPACK_DEBIAN_DEV_PACKAGE_SUGGESTS mastaba-doc)
set(CPACK_DEBIAN_DEV_DESCRIPTION "engine for authoritative multiplayer games
A game is its rules, in C++20. Mastaba adds a server, a window with prediction,
encryption, bots, saves and replays. This package has the headers, the static
libraries and the files for CMake's find_package.")

set(CPACK_DEBIAN_DOC_PACKAGE_NAME mastaba-doc)
set(CPACK_DEBIAN_DOC_PACKAGE_SECTION doc)
set(CPACK_DEBIAN_DOC_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_DOC_DESCRIPTION "manual of the Mastaba engine and of the game Tomb
It covers playing, making maps, running a server and writing a game, and comes
with the source of a small example game.")

include(CPack)
