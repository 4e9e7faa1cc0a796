# Each stands on those before it.
foreach(folder IN ITEMS storage access room replication host settings admin fleet daemon tool)
  add_subdirectory(${folder})
endforeach()
