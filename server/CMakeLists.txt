# Each stands on those before it.
foreach(folder IN ITEMS storage database access room replication host web settings fleet admin/http admin
                        backend agones daemon tool test_match)
  add_subdirectory(${folder})
endforeach()
