mastaba_test(transport LINK mastaba_enet GTest::gmock PkgConfig::mastaba_libenet)
