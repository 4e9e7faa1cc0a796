# Each stands on those before it.
foreach(folder IN ITEMS storage access room replication host settings admin fleet daemon tool test_match)
  add_subdirectory(${folder})
endforeach()
