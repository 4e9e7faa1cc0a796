include(GNUInstallDirs)

# Builds all that `cmake --install` needs, and no tests.
add_custom_target(installed)

include(Development.cmake)
