mastaba_library(web FOLDERS webrtc
  PUBLIC mastaba_platform mastaba_transport
  PRIVATE mastaba_formats mastaba_text mastaba_boost PkgConfig::mastaba_libssl PkgConfig::mastaba_libcrypto
          Threads::Threads fmt::fmt)
