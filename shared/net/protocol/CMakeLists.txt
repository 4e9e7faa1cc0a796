mastaba_library(protocol PUBLIC mastaba_codec mastaba_secure mastaba_schemas mastaba_text PRIVATE fmt::fmt)
