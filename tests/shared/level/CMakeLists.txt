mastaba_test(level LINK mastaba_level mastaba_schemas fmt::fmt ZLIB::ZLIB PkgConfig::mastaba_libsodium PkgConfig::mastaba_libzstd)
mastaba_embed(level_test mastaba::test::sample_files maps/yard.tmx maps/yard.tmj maps/stone.tsx maps/torch.tx)
target_compile_definitions(level_test PRIVATE MASTABA_CORPUS="${PROJECT_SOURCE_DIR}/../shared/tiled")
