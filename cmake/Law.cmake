# motes_add_law(TARGET FILE)
#
# Compiles NAME.law into TARGET as scalar C++, as Highway vectors and as text for the GPU. The
# generated NAME_law.hpp declares `NAME_law()` and the scalar `NameLaw<variant>`.
function(motes_add_law target file)
  get_filename_component(LAW_FILE "${file}" ABSOLUTE)
  get_filename_component(LAW_NAME "${file}" NAME_WE)
  if(NOT LAW_NAME MATCHES "^([a-z])([a-z0-9_]*)$")
    message(FATAL_ERROR "${file}: a law's name must be a C++ identifier in lower case")
  endif()
  string(TOUPPER "${CMAKE_MATCH_1}" initial)
  set(LAW_TYPE "${initial}${CMAKE_MATCH_2}Law")
  # A namespace for each target, so that a user's law may have the name of a built-in one.
  string(MAKE_C_IDENTIFIER "laws_of_${target}" LAW_SCOPE)

  file(READ "${LAW_FILE}" source)
  string(REGEX REPLACE "//[^\n]*|/\\*([^*]|\\*+[^*/])*\\*+/" "" source "${source}")
  set(gap "[ \t\r\n]*")
  # For GLSL the constants move into a block, whose layout is that of the C++ struct.
  string(REGEX REPLACE "uniform${gap}Constants${gap}k${gap};"
         "layout(std140, binding = 1) uniform LawConstants { Constants k; };" LAW_GLSL "${source}")
  if(LAW_GLSL STREQUAL source)
    message(FATAL_ERROR "${file}: a law must declare `uniform Constants k;`")
  endif()
  set(LAW_VARIANTS 1)
  if(source MATCHES "const${gap}int${gap}variants${gap}=${gap}([^;]*);")
    math(EXPR LAW_VARIANTS "${CMAKE_MATCH_1}")
  endif()
  foreach(struct Sum Particle)
    set(fields "")
    if(source MATCHES "struct${gap}${struct}${gap}{([^}]*)}")
      string(REGEX MATCHALL "[A-Za-z0-9_]+" fields "${CMAKE_MATCH_1}")
      list(REMOVE_ITEM fields real)
    endif()
    list(JOIN fields " " LAW_${struct}_FIELDS)
  endforeach()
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
