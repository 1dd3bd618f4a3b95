# motes_embed(TARGET FUNCTION [BASE FOLDER] FILES ...)
#
# Defines FUNCTION, declared in core/embedded.hpp, in TARGET. A file's name is its path from BASE,
# or without BASE its last part.
function(motes_embed target function)
  cmake_parse_arguments(EMBED "" "BASE" "FILES" ${ARGN})
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DBASE=${EMBED_BASE}"
            "-DFILES=${EMBED_FILES}" "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${EMBED_FILES} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Generating ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    if(BASE)
      file(RELATIVE_PATH name "${BASE}" "${file}")
    else()
      get_filename_component(name "${file}" NAME)
    endif()
    file(READ "${file}" bytes HEX)
    file(SIZE "${file}" size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE "${OUTPUT}"
       "#include \"core/embedded.hpp\"\n\n"
       "std::span<const motes::EmbeddedFile> motes::${FUNCTION}() {\n"
       "  static constexpr EmbeddedFile files[] = {\n${entries}  };\n"
       "  return files;\n}\n")
endif()
