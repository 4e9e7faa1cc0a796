find_file(MASTABA_FONT DejaVuSans-Bold.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "The font that is built into the client"
  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

add_subdirectory(overlay)
add_subdirectory(lobby)
add_subdirectory(desktop)
add_subdirectory(browser)

# The window. It reaches the network, the user's folders and the installed fonts through system/client_system.hpp.
mastaba_library(client FOLDERS drawing gui input lettering match menus replay settings sound ui viewer
  NATIVE "line_setter|text_runs"
  PUBLIC mastaba_overlay mastaba_platform mastaba_record SDL2::SDL2
  PRIVATE mastaba_formats mastaba_text mastaba_unicode PkgConfig::mastaba_icu-uc SDL2_image::SDL2_image SDL2_mixer::SDL2_mixer
          SDL2_ttf::SDL2_ttf PkgConfig::mastaba_libpng PkgConfig::mastaba_vorbisfile PkgConfig::mastaba_ogg fmt::fmt)
mastaba_embed(mastaba_client mastaba::font_files ${MASTABA_FONT})
mastaba_embed(mastaba_client mastaba::interface_sound_files sound/interface_sounds.txt)
