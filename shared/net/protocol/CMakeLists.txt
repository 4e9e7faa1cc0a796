mastaba_library(protocol PUBLIC mastaba_codec mastaba_secure mastaba_schemas PRIVATE fmt::fmt)
