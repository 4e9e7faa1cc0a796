# mastaba_embed(TARGET FUNCTION_NAME FILES...) compiles files into a target that links mastaba_sim. It defines
#   std::span<const mastaba::EmbeddedFile> FUNCTION_NAME();
# which you declare in a header. The name may be qualified, as in tomb::map_files. Each file goes by its name
# without folders.
function(mastaba_embed target function_name)
  set(files)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    list(APPEND files ${file})
  endforeach()
  string(MAKE_C_IDENTIFIER ${function_name} stem)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${stem}.cpp)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dsource=${source} -Dfunction_name=${function_name} "-Dfiles=${files}"
            -Dsystem=${CMAKE_SYSTEM_NAME} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

# From here on is the script that writes the source. String literals compile far faster than lists of numbers, but
# CMake takes over a second to spell out a megabyte. So but for a browser, the assembler reads a large file itself.
set(largest_literal_bytes 262144)
set(entries)
set(blobs)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(SIZE ${file} size)
  if(NOT system STREQUAL "Emscripten" AND size GREATER largest_literal_bytes)
    # The hash changes the source whenever the file changes, which a compiler's cache must see.
    file(SHA1 ${file} hash)
    string(SHA1 symbol "${function_name} ${name} ${hash}")
    set(symbol mastaba_embedded_${symbol})
    string(REGEX REPLACE "[\\\"]" "\\\\\\0" quoted "${file}")
    if(system STREQUAL "Windows")
      set(enter ".section .rdata,\"dr\"")
      set(leave .text)
    else()
      set(enter ".pushsection .rodata\n  .hidden ${symbol}")
      set(leave .popsection)
    endif()
    string(APPEND blobs "extern \"C\" const char ${symbol}[];
asm(R\"asm(
  ${enter}
  .globl ${symbol}
  ${symbol}: .incbin \"${quoted}\"
  .byte 0
  ${leave}
)asm\");
")
    set(bytes "{${symbol}, ${size}}")
  else()
    file(READ ${file} hex HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escaped "${hex}")
    set(bytes "\"${escaped}\"sv")
  endif()
  string(APPEND entries "      {R\"(${name})\"sv, ${bytes}},\n")
endforeach()
list(LENGTH files count)
string(REGEX MATCH "[^:]+$" bare_name ${function_name})
string(REGEX REPLACE ":*[^:]+$" "" scope ${function_name})
if(scope)
  set(open "namespace ${scope} {")
  set(close "}")
endif()
file(WRITE ${source} "#include <array>
#include <span>

#include \"mastaba/sim/embedded_file.hpp\"

${blobs}
${open}
std::span<const ::mastaba::EmbeddedFile> ${bare_name}() {
  using namespace std::string_view_literals;
  static constexpr std::array<::mastaba::EmbeddedFile, ${count}> files{{
${entries}  }};
  return files;
}
${close}
")
