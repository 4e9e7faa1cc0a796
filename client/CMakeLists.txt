find_file(MASTABA_FONT DejaVuSans-Bold.ttf REQUIRED DOC "The font that is built into the client"
  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

add_subdirectory(lobby)
add_subdirectory(overlay)

mastaba_library(client FOLDERS drawing gui input lettering match menus replay settings sound
  PUBLIC mastaba_lobby mastaba_overlay mastaba_record SDL2::SDL2
  PRIVATE mastaba_cli mastaba_enet mastaba_formats mastaba_platform PkgConfig::mastaba_fontconfig
          PkgConfig::mastaba_icu-uc SDL2_image::SDL2_image SDL2_mixer::SDL2_mixer SDL2_ttf::SDL2_ttf fmt::fmt)
mastaba_embed(mastaba_client mastaba::font_files ${MASTABA_FONT})
mastaba_embed(mastaba_client mastaba::interface_sound_files sound/interface_sounds.txt)
