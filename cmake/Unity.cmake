# motes_unite_folders(TARGET SOURCE...)
#
# Compiles the sources of each folder as one file, so that library headers are read once a folder.
# MOTES_WHOLE_LAYERS goes further, so the names in a target's unnamed namespaces must differ.
function(motes_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MOTES_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    if(MOTES_WHOLE_LAYERS)
      set(folder all)
    endif()
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()
