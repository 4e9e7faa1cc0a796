if(NOT MASTABA_CLIENT)
  return()
endif()

mastaba_test(lobby
  LINK mastaba_lobby mastaba_overlay mastaba_platform mastaba_test_harness PkgConfig::mastaba_imgui)
