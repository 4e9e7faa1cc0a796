mastaba_test(lobby
  LINK mastaba_desktop mastaba_test_harness PkgConfig::mastaba_imgui)
