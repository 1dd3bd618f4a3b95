# motes_unite_folders(TARGET SOURCE...)
#
# Compiles the sources of each folder as one file, so that library headers are read once a folder.
# The names in a folder's unnamed namespaces must therefore differ.
function(motes_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MOTES_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    get_filename_component(folder "${source}" DIRECTORY)
    get_filename_component(folder "${folder}" NAME)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
  endforeach()
endfunction()
