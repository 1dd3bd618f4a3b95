# find_package(motes) gives the libraries motes::engine and motes::app, and the function
# motes_add_law.

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
if(motes_missing)
  list(JOIN motes_missing " " motes_missing)
  set(motes_FOUND FALSE)
  set(motes_NOT_FOUND_MESSAGE "Motes needs more packages; on Debian: ${motes_missing}")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Law.cmake")
