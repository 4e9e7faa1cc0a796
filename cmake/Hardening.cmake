# The defences against memory faults that Debian builds its own packages with, as dpkg-buildflags gives them on Debian 13.
# Its compilers make position-independent programs by themselves.
add_compile_options(-fstack-protector-strong -fstack-clash-protection)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-fcf-protection)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  add_compile_options(-mbranch-protection=standard)
endif()
add_compile_options(-Wformat -Werror=format-security)
add_link_options(LINKER:-z,relro,-z,now)

# glibc's checks of buffer sizes need the optimiser. A level that the builder chose stays, and Ubuntu's g++ predefines one.
if(NOT CMAKE_CXX_FLAGS MATCHES "_FORTIFY_SOURCE")
  add_compile_options("$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:SHELL:-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2>")
endif()
