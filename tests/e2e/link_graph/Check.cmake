# Holds the targets and their sources to the design. CMake includes it from project(), as CMAKE_PROJECT_Mastaba_INCLUDE,
# and it runs when all targets are made.

# The engine's libraries from the bottom up. Each may link only those before it.
set(layers
  sim text platform threads fonts formats unicode cli level codec record testing
  transport enet secure protocol snapshot session bots
  storage database access room replication host web settings fleet http admin backend agones daemon tool test_match
  overlay client lobby desktop browser)

# Pairs of a library and what it must not need, directly or through others.
set(kept_apart
  mastaba_session "enet|asio|icu-"  # so that a browser can run it
  mastaba_client "enet|asio|fontconfig|mastaba_(storage|database|access|room|replication|host)"  # the same
  mastaba_daemon "session"
  mastaba_tool "session"
  mastaba_desktop "libcurl|libpq")

set(max_sources_in_folder 30)

# A header belongs to the library of its folder, or else to the first of these pairs that matches it.
set(header_owners
  "^include/mastaba/client/shapes" mastaba_sim  # plain geometry
  "^include/mastaba/client" mastaba_client
  "^include/mastaba/testing" mastaba_testing
  "^include/mastaba/test_match" mastaba_test_match
  "^include/mastaba/" mastaba_sim
  "^client/(colours|gui/gui_colours|drawing/view_fit)[.]hpp" mastaba_overlay)  # which need no SDL

# Others' headers, and a part of the name of the target that brings each. Most lie in /usr/include, open to any source.
set(foreign_headers
  "SDL" SDL2 "^imgui" imgui "^fontconfig/" fontconfig "^asio" asio "^CLI/" CLI11 "^enet/" enet "^fmt/" fmt
  "^boost/" boost "^nlohmann/" nlohmann "^prometheus/" prometheus "^pugixml" pugixml "^sodium" sodium
  "^toml" toml "^unicode/" icu- "^utf8" utfcpp "^xxhash" xxhash "^zlib" ZLIB "^zstd" zstd
  "^curl/" libcurl "^libpq" libpq "^openssl/" libcrypto "^sqlite3" sqlite3
  "^flatbuffers/|^schemas/|_generated[.]h$" mastaba_schemas)

# The leading space keeps CMake from wrapping the line.
function(complain text)
  message(SEND_ERROR " ${text}")
endfunction()

# look_up(RESULT TEXT PATTERN VALUE...) gives the value of the first pattern that matches.
function(look_up result text)
  set(${result} "" PARENT_SCOPE)
  while(ARGN)
    list(POP_FRONT ARGN pattern value)
    if(text MATCHES "${pattern}")
      set(${result} ${value} PARENT_SCOPE)
      return()
    endif()
  endwhile()
endfunction()

function(targets_below result folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    targets_below(found ${inner})
    list(APPEND targets ${found})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# links_of(RESULT TARGET PROPERTY) leaves out what is only passed to the linker.
function(links_of result target property)
  get_property(links TARGET ${target} PROPERTY ${property})
  list(FILTER links EXCLUDE REGEX "^(\\$<LINK_ONLY:|::@)")
  list(TRANSFORM links REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
  set(${result} ${links} PARENT_SCOPE)
endfunction()

# The target, what it links, and so on through the given property of each library of ours.
function(reachable_from result target property)
  set(visible ${target})
  links_of(waiting ${target} LINK_LIBRARIES)
  while(waiting)
    list(POP_FRONT waiting link)
    if(link IN_LIST libraries AND NOT link IN_LIST visible)
      links_of(passed ${link} ${property})
      list(APPEND waiting ${passed})
    endif()
    list(APPEND visible ${link})
  endwhile()
  set(${result} ${visible} PARENT_SCOPE)
endfunction()

function(check_layer library)
  string(REGEX REPLACE "^mastaba_" "" name ${library})
  list(FIND layers ${name} layer)
  if(layer EQUAL -1)
    complain("${library} has no place among the layers in ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    return()
  endif()
  list(SUBLIST layers 0 ${layer} below)
  list(TRANSFORM below PREPEND mastaba_)
  links_of(links ${library} LINK_LIBRARIES)
  foreach(link IN LISTS links)
    if(link IN_LIST libraries AND NOT link IN_LIST below)
      complain("${library} links ${link}, which is not below it")
    elseif(link MATCHES "SDL" AND NOT library STREQUAL "mastaba_client")
      complain("only the client links SDL, but ${library} links ${link}")
    endif()
  endforeach()
endfunction()

function(check_game_links target)
  links_of(links ${target} LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^mastaba_|^Mastaba::detail_")
  foreach(link IN LISTS links)
    complain("a game links only Mastaba's public targets, but ${target} links ${link}")
  endforeach()
endfunction()

# Sets `included` to the files of ours that a file includes, and `included_foreign` to its other headers.
function(read_includes file)
  set(included "")
  set(included_foreign "")
  cmake_path(GET file PARENT_PATH beside)
  file(STRINGS ${file} headers REGEX "^ *# *include")
  list(TRANSFORM headers REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1")
  foreach(header IN LISTS headers)
    set(found "")
    foreach(path ${beside}/${header} include/${header} shared/${header} games/${header} ${header})
      cmake_path(NORMAL_PATH path)
      if(NOT found AND path IN_LIST files)
        set(found ${path})
      endif()
    endforeach()
    if(found)
      list(APPEND included ${found})
    else()
      list(APPEND included_foreign ${header})
    endif()
  endforeach()
  return(PROPAGATE included included_foreign)
endfunction()

# Sets `owner`. The variables named like folders come from check_links.
function(find_owner file)
  look_up(owner ${file} ${header_owners})
  while(file AND NOT owner)
    set(owner ${owner_of_${file}})
    cmake_path(GET file PARENT_PATH file)
  endwhile()
  set(owner ${owner} PARENT_SCOPE)
endfunction()

function(check_engine_includes file)
  find_owner(${file})
  set(target ${owner})
  if(NOT target)
    complain("${file} belongs to no target")
    return()
  endif()
  read_includes(${file})
  foreach(header IN LISTS included)
    find_owner(${header})
    if(NOT owner IN_LIST visible_to_${target})
      complain("${file} includes ${header}, which ${target} does not link")
    endif()
  endforeach()
  foreach(header IN LISTS included_foreign)
    look_up(foreign ${header} ${foreign_headers})
    if(foreign AND NOT visible_to_${target} MATCHES "${foreign}")
      complain("${file} includes ${header}, which ${target} does not link")
    endif()
  endforeach()
endfunction()

function(check_game_includes file)
  string(REGEX MATCH "^(games|examples)/[^/]+/" game ${file})
  read_includes(${file})
  foreach(header IN LISTS included)
    if(NOT header MATCHES "^(${game}|include/mastaba/)" OR header MATCHES "^include/mastaba/detail/")
      complain("a game includes only public headers, but ${file} includes ${header}")
    elseif(file MATCHES "^${game}rules/" AND header MATCHES "^${game}(bots|client|tools)/")
      complain("a game's rules stand alone, but ${file} includes ${header}")
    endif()
  endforeach()
endfunction()

function(check_links)
  set(libraries "")
  set(engine_libraries "")
  targets_below(targets ${PROJECT_SOURCE_DIR})
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(folder ${target} SOURCE_DIR)
    cmake_path(RELATIVE_PATH folder)
    if(type MATCHES "INTERFACE|UTILITY")
      continue()
    endif()
    list(APPEND libraries ${target})
    set(owner_of_${folder} ${target})
    if(folder MATCHES "^(games|examples)/")
      check_game_links(${target})
    else()
      list(APPEND engine_libraries ${target})
    endif()
  endforeach()

  foreach(library IN LISTS engine_libraries)
    check_layer(${library})
    reachable_from(visible_to_${library} ${library} INTERFACE_LINK_LIBRARIES)
  endforeach()
  while(kept_apart)
    list(POP_FRONT kept_apart library unwanted)
    reachable_from(needed ${library} LINK_LIBRARIES)
    list(FILTER needed INCLUDE REGEX "${unwanted}")
    foreach(link IN LISTS needed)
      complain("${library} must do without ${link}")
    endforeach()
  endwhile()

  file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR}
    include/*.?pp shared/*.?pp server/*.?pp client/*.?pp bots/*.?pp games/*.?pp examples/*.?pp tests/*.?pp)
  list(FILTER files EXCLUDE REGEX "/(build|node_modules)/")
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    math(EXPR sources_in_${folder} "${sources_in_${folder}} + 1")
    if(sources_in_${folder} GREATER max_sources_in_folder)
      complain("${folder} has more than ${max_sources_in_folder} sources")
    endif()
    if(file MATCHES "(^|/)tests/")
      continue()
    elseif(file MATCHES "^(games|examples)/")
      check_game_includes(${file})
    else()
      check_engine_includes(${file})
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL check_links)
