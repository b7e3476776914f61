# Stages the installed files, and packs them as a zip and as an installer beside the folder BUILD.
set(name headroom-${VERSION}-windows)
set(staged ${BUILD}/${name})
cmake_path(GET BUILD PARENT_PATH out)

file(REMOVE_RECURSE ${staged})
execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${staged} --strip
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
# CMake strips only what it has built.
file(GLOB_RECURSE libraries ${staged}/*.dll)
execute_process(COMMAND ${STRIP} ${libraries} COMMAND_ERROR_IS_FATAL ANY)
file(ARCHIVE_CREATE OUTPUT ${out}/${name}.zip FORMAT zip WORKING_DIRECTORY ${BUILD} PATHS ${name})

# The uninstaller removes these by name, so that whatever else is in the folder stays.
file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE ${staged} ${staged}/*)
list(SORT entries ORDER DESCENDING)
file(WRITE ${BUILD}/removals.nsh "")
foreach(entry IN LISTS entries)
    set(command Delete)
    if(IS_DIRECTORY ${staged}/${entry})
        set(command RMDir)
    endif()
    string(REPLACE "/" "\\" entry ${entry})
    file(APPEND ${BUILD}/removals.nsh "${command} \"$INSTDIR\\${entry}\"\n")
endforeach()

execute_process(COMMAND ${MAKENSIS} -V2 -WX -DVERSION=${VERSION} -DSTAGED=${staged} -DICON=${ICON}
    -DREMOVALS=${BUILD}/removals.nsh -DOUTPUT=${out}/${name}-setup.exe ${CMAKE_CURRENT_LIST_DIR}/installer.nsi
    COMMAND_ERROR_IS_FATAL ANY)
message("Wrote ${out}/${name}.zip and ${name}-setup.exe")
