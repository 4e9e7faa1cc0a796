mastaba_library(tomb_client FOLDERS effects figures hud scenery PUBLIC mastaba_client mastaba_tomb PRIVATE fmt::fmt)

file(GLOB art CONFIGURE_DEPENDS art/*.txt)
mastaba_embed(mastaba_tomb_client tomb::client::art_files ${art})
mastaba_embed(mastaba_tomb_client tomb::client::editor_images ${PROJECT_SOURCE_DIR}/shared/tomb/maps/tomb.png)
mastaba_embed(mastaba_tomb_client tomb::client::sound_files effects/sounds.txt)
