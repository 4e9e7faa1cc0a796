# add_page(PROGRAM) makes the target PROGRAM-page, which fills pages/PROGRAM with all that a host serves.
function(add_page program)
  set(browser ${PROJECT_SOURCE_DIR}/client/browser)
  set(exports main mastaba_font mastaba_font_bytes mastaba_frame mastaba_save mastaba_snapshot_tick
    mastaba_touch mastaba_type mastaba_watch)
  list(TRANSFORM exports PREPEND _)
  list(JOIN exports , exports)
  set_target_properties(${program} PROPERTIES SUFFIX .mjs LINK_DEPENDS ${browser}/imports.js)
  target_link_options(${program} PRIVATE
    -sENVIRONMENT=web -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=${exports}
    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,callMain,createContext "SHELL:--js-library ${browser}/imports.js" --strip-all)

  file(GLOB page CONFIGURE_DEPENDS ${browser}/page/*)
  set(folder ${CMAKE_BINARY_DIR}/pages/${program})
  add_custom_command(OUTPUT ${folder}/build.txt
    COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} -Dprogram=${program} -Dmodule=$<TARGET_FILE:${program}>
            -Dpage=${browser}/page -Dnotices=${CMAKE_BINARY_DIR}/licenses.txt -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${program} ${page} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  add_custom_target(${program}-page DEPENDS ${folder}/build.txt)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

# From here on is the script that fills the folder. All but index.html lies in a folder that is named for its
# contents, so that a browser may keep it for ever.
cmake_path(REPLACE_EXTENSION module LAST_ONLY .wasm OUTPUT_VARIABLE wasm)
file(GLOB files ${page}/*)
set(hashes "")
foreach(file IN LISTS files module wasm)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 build ${hashes})
string(SUBSTRING ${build} 0 16 build)
file(SIZE ${wasm} wasm_bytes)

file(REMOVE_RECURSE ${folder})
file(COPY ${files} DESTINATION ${folder}/${build} PATTERN index.html EXCLUDE PATTERN *.d.ts EXCLUDE)
file(COPY_FILE ${module} ${folder}/${build}/client.js)
file(COPY_FILE ${wasm} ${folder}/${build}/client.wasm)
file(GLOB served ${folder}/${build}/*)
execute_process(COMMAND gzip --best --keep --no-name ${served} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${page}/index.html ${folder}/index.html @ONLY)
file(COPY ${notices} DESTINATION ${folder})
file(WRITE ${folder}/build.txt "${build}\n")
