# CPack runs this on the installed components before it packs them. It adds what Debian asks of a package.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

function(compress file)
  execute_process(COMMAND gzip --best --no-name ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(documents ${CPACK_TEMPORARY_DIRECTORY}/doc/usr/share/doc/mastaba)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  set(usr ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr)
  string(TOUPPER ${component} key)
  set(package ${CPACK_DEBIAN_${key}_PACKAGE_NAME})
  file(COPY ${documents}/copyright ${documents}/licenses DESTINATION ${usr}/share/doc/${package})
  file(WRITE ${usr}/share/doc/${package}/changelog "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}. The source's git history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
  file(GLOB pages ${usr}/share/man/man1/*.1)
  foreach(file IN LISTS pages ITEMS ${usr}/share/doc/${package}/changelog)
    compress(${file})
  endforeach()
  set(overrides ${CMAKE_CURRENT_LIST_DIR}/${package}.lintian-overrides)
  if(EXISTS ${overrides})
    configure_file(${overrides} ${usr}/share/lintian/overrides/${package} COPYONLY NO_SOURCE_PERMISSIONS)
  endif()
endforeach()
file(REMOVE_RECURSE ${documents}/copyright ${documents}/licenses)

# Only a package writes to /etc, since dpkg keeps the admin's changes and `cmake --install` would not.
set(server ${CPACK_TEMPORARY_DIRECTORY}/server)
if(EXISTS ${server})
  file(COPY ${server}/usr/share/mastaba/server.toml DESTINATION ${server}/etc/mastaba)
endif()
