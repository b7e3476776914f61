# What makes the two programs Windows programs, and the zip and the installer that carry them.
set(cache $ENV{HEADROOM_WINDOWS_CACHE})
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
find_program(MAKENSIS makensis REQUIRED)

set(drawing ${PROJECT_SOURCE_DIR}/resources/icons/headroom.svg)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/headroom.ico)
foreach(pixels 16 20 24 32 40 48 64 256)
    add_custom_command(OUTPUT icon-${pixels}.png DEPENDS ${drawing}
        COMMAND ${RSVG_CONVERT} --width ${pixels} --output icon-${pixels}.png ${drawing} VERBATIM)
    list(APPEND icon_sizes icon-${pixels}.png)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS ${icon_sizes}
    COMMAND ${ICOTOOL} --create --output ${icon} ${icon_sizes} VERBATIM)

enable_language(RC)
configure_file(headroom.rc.in headroom.rc @ONLY)
add_library(headroom_identity OBJECT ${CMAKE_CURRENT_BINARY_DIR}/headroom.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/headroom.rc
    PROPERTIES OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_SOURCE_DIR}/headroom.manifest")
target_link_libraries(headroom PRIVATE headroom_identity)
target_link_libraries(headroom-window PRIVATE headroom_identity)

install(TARGETS headroom headroom-window RUNTIME DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS Qt6::Core Qt6::Gui Qt6::Network Qt6::PrintSupport Qt6::Svg Qt6::Widgets
    QCustomPlotQt6::QCustomPlotQt6 RUNTIME DESTINATION .)
install(FILES ${cache}/libraries/bin/libarchive.dll ${cache}/compiler/x86_64-w64-mingw32/lib/libgcc_s_seh-1.dll
    ${cache}/compiler/x86_64-w64-mingw32/lib/libstdc++-6.dll qt.conf DESTINATION .)
foreach(plugin platforms/qwindows tls/qschannelbackend imageformats/qsvg)
    cmake_path(GET plugin PARENT_PATH kind)
    install(FILES ${cache}/libraries/plugins/${plugin}.dll DESTINATION plugins/${kind})
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
install(DIRECTORY ${cache}/libraries/licences/ DESTINATION licences PATTERN cpp-httplib* EXCLUDE)
install(FILES licences.txt DESTINATION licences RENAME README.txt)
install(FILES ${cache}/compiler/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION DESTINATION licences RENAME gcc-runtime.txt)
install(FILES /usr/share/doc/nsis-common/copyright DESTINATION licences RENAME nsis.txt)
foreach(licence Apache-2.0 CC0-1.0 GFDL-1.3 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3 MPL-2.0)
    install(FILES /usr/share/common-licenses/${licence} DESTINATION licences/common-licenses RENAME ${licence}.txt)
endforeach()

add_custom_target(windows_packages
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DVERSION=${PROJECT_VERSION} -DICON=${icon}
        -DSTRIP=${CMAKE_STRIP} -DMAKENSIS=${MAKENSIS} -P ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake
    DEPENDS headroom headroom-window VERBATIM)
