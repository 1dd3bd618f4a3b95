# find_package(motes) gives the library motes::engine and the function motes_add_law, and also
# motes::app if the libraries of the window are there. With COMPONENTS app it insists on those, and
# with COMPONENTS engine alone it does not look for them.

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
motes_find_engine_libraries()
if(NOT motes_missing)
  include("${CMAKE_CURRENT_LIST_DIR}/EngineTargets.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/Law.cmake")
  set(motes_engine_FOUND TRUE)
  if(NOT motes_FIND_COMPONENTS OR "app" IN_LIST motes_FIND_COMPONENTS)
    motes_find_app_libraries()
    if(NOT motes_missing)
      include("${CMAKE_CURRENT_LIST_DIR}/AppTargets.cmake")
      set(motes_app_FOUND TRUE)
    endif()
  endif()
endif()

list(JOIN motes_missing " " motes_missing)
if(motes_missing AND (NOT motes_engine_FOUND OR motes_FIND_REQUIRED_app))
  set(motes_FOUND FALSE)
  set(motes_NOT_FOUND_MESSAGE "Motes needs more packages; on Debian: ${motes_missing}")
elseif(motes_missing AND NOT motes_FIND_QUIETLY)
  message(STATUS "There is no motes::app, which needs more packages; on Debian: ${motes_missing}")
endif()
