mastaba_library(platform NATIVE "block_pool|file_watch|files|process|sockets|system_files"
  PRIVATE mastaba_sim PkgConfig::mastaba_libsodium fmt::fmt)
if(WIN32)
  target_link_libraries(mastaba_platform PRIVATE iphlpapi winmm ws2_32)
  # See runtime_windows.cpp.
  target_link_options(mastaba_platform INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()
