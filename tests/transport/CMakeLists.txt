mastaba_test(transport LINK mastaba_transport GTest::gmock PkgConfig::mastaba_libenet)
