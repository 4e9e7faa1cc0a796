foreach(folder IN ITEMS sim text text/formats text/unicode platform platform/threads cli level codec record testing
                        net/transport net/transport/enet net/secure net/protocol net/snapshot net/session)
  add_subdirectory(${folder})
endforeach()
if(MASTABA_CLIENT)
  add_subdirectory(platform/fonts)
endif()
