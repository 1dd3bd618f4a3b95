# find_package(motes) gives the libraries motes::engine and motes::app, and the function
# motes_add_law.

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  set(motes_FOUND FALSE)
  set(motes_NOT_FOUND_MESSAGE "Motes needs more packages; on Debian: ${missing_packages}")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Law.cmake")
