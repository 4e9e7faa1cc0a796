include(${CMAKE_CURRENT_LIST_DIR}/GamePackages.cmake)

# mastaba_add_game(NAME RULES sources... MAPS files... [CLIENT sources... [ASSETS files...]] [HOOKS sources...]
#                  [PROGRAM_NAME name] [TITLE text] [ICON file] [DOCUMENTS files...])
# makes a game's programs: NAME-server, NAME-bots, the tool NAME and, with CLIENT, NAME-client. PROGRAM_NAME takes
# the place of NAME in those four. Tests link the library NAME_rules. ASSETS are compiled into the client alone,
# and HOOKS into the server alone. TITLE, ICON and DOCUMENTS are for its packages: see docs/shipping.md.
#
# NAME is also a C++ namespace, in which the sources define
#   const mastaba::Game& game();                           in RULES
#   mastaba::BotSupport bots();                            in RULES
#   std::unique_ptr<mastaba::Presenter> make_presenter();  in CLIENT
#   mastaba::backend::Hooks hooks();                       in HOOKS
# and may call, after declaring it,
#   std::span<const mastaba::EmbeddedFile> map_files();
#   std::span<const mastaba::EmbeddedFile> asset_files();  from CLIENT, with ASSETS
function(mastaba_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PROGRAM_NAME;TITLE;ICON" "RULES;MAPS;CLIENT;ASSETS;HOOKS;DOCUMENTS")
  if(NOT name MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
    message(FATAL_ERROR "mastaba_add_game: '${name}' is also a C++ namespace, so use letters, digits and '_'")
  elseif(arg_UNPARSED_ARGUMENTS OR NOT arg_RULES OR NOT arg_MAPS)
    message(FATAL_ERROR "Usage: mastaba_add_game(NAME RULES sources... MAPS files... [CLIENT sources...] "
                        "[ASSETS files...] [HOOKS sources...] [PROGRAM_NAME name] [TITLE text] [ICON file] "
                        "[DOCUMENTS files...])")
  elseif(arg_CLIENT AND NOT TARGET Mastaba::client)
    message(FATAL_ERROR "mastaba_add_game: CLIENT needs Mastaba's component 'client'")
  endif()

  add_library(${name}_rules STATIC ${arg_RULES})
  target_link_libraries(${name}_rules PUBLIC Mastaba::rules)
  mastaba_embed(${name}_rules ${name}::map_files ${arg_MAPS})

  set(program ${name})
  if(arg_PROGRAM_NAME)
    set(program ${arg_PROGRAM_NAME})
  endif()
  _mastaba_add_program(${name} ${program}-server run_server ${arg_HOOKS})
  _mastaba_add_program(${name} ${program}-bots run_bots)
  _mastaba_add_program(${name} ${program} run_tool)
  if(arg_CLIENT)
    _mastaba_add_program(${name} ${program}-client run_client ${arg_CLIENT})
    if(arg_ASSETS)
      mastaba_embed(${program}-client ${name}::asset_files ${arg_ASSETS})
    endif()
  endif()

  _mastaba_note_game(${name} ${program} "${arg_TITLE}" "${arg_ICON}" ${arg_DOCUMENTS})
  if(NOT mastaba_is_outer_build)
    _mastaba_ship_game(${name})
  endif()
endfunction()

function(_mastaba_add_program game program run)
  set(header programs)
  set(library programs)
  set(declarations "")
  set(setup "")
  set(arguments "${game}::game(), ${game}::bots()")
  if(run STREQUAL run_client)
    set(header client)
    set(library client)
    set(declarations "std::unique_ptr<mastaba::Presenter> make_presenter();")
    # It is static, since a browser goes on calling the client after main has returned.
    set(setup "static const auto presenter = ${game}::make_presenter();")
    string(APPEND arguments ", *presenter")
  elseif(ARGN)
    set(header backend)
    set(declarations "mastaba::backend::Hooks hooks();")
    string(APPEND arguments ", ${game}::hooks()")
  endif()
  set(main ${CMAKE_CURRENT_BINARY_DIR}/generated/${program}-main.cpp)
  file(CONFIGURE OUTPUT ${main} @ONLY CONTENT [[
#include <exception>
#include <mastaba/@header@.hpp>
#include <mastaba/programs.hpp>

namespace @game@ {
const mastaba::Game& game();
mastaba::BotSupport bots();
@declarations@
}

int main(int argc, char** argv) try {
  @setup@
  return mastaba::@run@(argc, argv, @arguments@);
} catch (const std::exception& mistake_in_the_definition) {
  return mastaba::detail::fail_to_start("@program@", mistake_in_the_definition.what());
}
]])
  add_executable(${program} ${main} ${ARGN})
  target_link_libraries(${program} PRIVATE ${game}_rules Mastaba::${library})
endfunction()
