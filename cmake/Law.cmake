# motes_add_law(TARGET FILE)
#
# Compiles NAME.law into TARGET as scalar C++, as Highway vectors and as text for the GPU. The
# generated NAME_law.hpp declares `NAME_law()` and the scalar `NameLaw<variant>`.
function(motes_add_law target file)
  get_filename_component(LAW_FILE "${file}" ABSOLUTE)
  get_filename_component(LAW_NAME "${file}" NAME_WE)
  string(SUBSTRING "${LAW_NAME}" 0 1 initial)
  string(SUBSTRING "${LAW_NAME}" 1 -1 rest)
  string(TOUPPER "${initial}" initial)
  set(LAW_TYPE "${initial}${rest}Law")
  file(READ "${LAW_FILE}" LAW_SOURCE)
  set(LAW_VARIANTS 1)
  if(LAW_SOURCE MATCHES "const int variants = ([0-9]+);")
    set(LAW_VARIANTS ${CMAKE_MATCH_1})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LAW_FILE}")

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/laws")
  foreach(ending hpp cpp)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/law.${ending}.in"
                   "${folder}/${LAW_NAME}_law.${ending}" @ONLY)
  endforeach()
  target_sources(${target} PRIVATE "${folder}/${LAW_NAME}_law.cpp")
  target_include_directories(${target} PRIVATE "${folder}")
  target_link_libraries(${target} PRIVATE motes::detail_cpu)
endfunction()
